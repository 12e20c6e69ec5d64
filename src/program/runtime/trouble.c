#include "program/runtime/trouble.h"

#include "program/runtime/engine.h"
#include "program/runtime/output.h"

static void report(Trouble trouble, const Site *site, const char *text) {
  Site here;
  if (!site)
    site_of_stack(&here);
  engine_report(trouble, site ? site : &here, text);
}

static _Noreturn void end_with(Severity severity, Kind kind, const char *text) {
  output_drain();
  report((Trouble){severity, kind, .is_fatal = true}, NULL, text);
  __builtin_unreachable();
}

void trouble_fatal(Kind kind, const char *format, ...) {
  TROUBLE_FORMAT_INTO(text, format);
  end_with(TROUBLE_FINDING, kind, text);
}

void trouble_finding(Kind kind, const Site *site, const char *format, ...) {
  TROUBLE_FORMAT_INTO(text, format);
  output_drain();
  report((Trouble){TROUBLE_FINDING, kind, .is_fatal = false}, site, text);
}

void trouble_unsupported(const char *format, ...) {
  TROUBLE_FORMAT_INTO(text, format);
  end_with(TROUBLE_UNSUPPORTED, 0, text);
}

void trouble_limit(const char *format, ...) {
  TROUBLE_FORMAT_INTO(text, format);
  end_with(TROUBLE_LIMIT, 0, text);
}

void trouble_caveat(const char *text) {
  report((Trouble){.severity = TROUBLE_CAVEAT}, &(Site){0}, text);
}

void trouble_assumption(const char *text) {
  report((Trouble){.severity = TROUBLE_ASSUMPTION}, &(Site){0}, text);
}
