#include "spec/check.h"

#include "spec/csp/csp.h"
#include "spec/tla/behaviour.h"

static void run_session(Session session) {
  session_run(&session,
              g_str_has_suffix(session.options->file, ".csp") ? csp_check : behaviour_check);
}

void spec_check(const SpecOptions *options, Result *result, SpecRun *run) {
  run_session((Session){options, result, .found = run});
}

void spec_replay(const SpecOptions *options, Result *result, const SpecRun *run) {
  run_session((Session){options, result, run, .found = &(SpecRun){.files.count = 0}});
}
