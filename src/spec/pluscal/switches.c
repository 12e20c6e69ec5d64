#include "spec/pluscal/switches.h"

#include "spec/tla/lexer.h"

#define BLANKS " \t\n"

enum { USUAL_WIDTH = 78, LEAST_WIDTH = 60, MOST_WIDTH = 100000 };

static const char *const fairness_names[] = {[FAIRNESS_WF] = "wf",
                                             [FAIRNESS_SF] = "sf",
                                             [FAIRNESS_WF_NEXT] = "wfNext",
                                             [FAIRNESS_NOF] = "nof"};

// Returns an empty word at the end of the list.
static const char *take_word(const char **at, Arena *arena) {
  *at += strspn(*at, BLANKS ",");
  *at += **at == '-';
  int length = (int)strcspn(*at, BLANKS ",)");
  *at += length;
  return arena_print(arena, "%.*s", length, *at - length);
}

static bool set_flag(Switches *switches, const char *name) {
  static const char *const without_effect[] = {"nocfg", "noold", NULL};
  for (FairnessSwitch fairness = FAIRNESS_WF; fairness <= FAIRNESS_NOF; fairness++)
    if (!strcmp(name, fairness_names[fairness])) {
      switches->fairness = fairness;
      return true;
    }
  if (!strcmp(name, "termination"))
    switches->fairness = switches->fairness ? switches->fairness : FAIRNESS_WF;
  else if (!strcmp(name, "label"))
    switches->adds_labels = true;
  else if (!strcmp(name, "noDoneDisjunct"))
    switches->omits_terminating = true;
  else
    return g_strv_contains(without_effect, name);
  return true;
}

static bool set_value(Switches *switches, const char *name, const char *value) {
  gint64 width;
  if (!strcmp(name, "version") && g_ascii_isdigit(*value))
    switches->is_before_1_5 = g_ascii_strtod(value, NULL) < 1.5;
  else if (!strcmp(name, "labelRoot") &&
           g_regex_match_simple("^[A-Za-z]\\w*$", value, G_REGEX_RAW, 0))
    switches->label_root = value;
  else if (!strcmp(name, "lineWidth") &&
           g_ascii_string_to_signed(value, 10, LEAST_WIDTH, MOST_WIDTH, &width, NULL))
    switches->line_width = (int)width;
  else
    return false;
  return true;
}

void switches_read(Switches *switches, const Source *source, const char *list, Result *result) {
  static const char *const with_value[] = {"version", "labelRoot", "lineWidth", NULL};
  const char *at = list + 1;
  for (const char *name; *(name = take_word(&at, &result->arena));) {
    if (g_strv_contains(with_value, name)
            ? set_value(switches, name, take_word(&at, &result->arena))
            : set_flag(switches, name))
      continue;
    result_note(result,
                "%s:%d: the PlusCal option `%s` is unknown or has a wrong value, so it and those "
                "after it were ignored",
                source->path, lexer_at(source, (int)(at - source->text)).line, name);
    return;
  }
}

// Passes over blanks and then the word. Returns NULL if it is not there.
static const char *after_word(const char *text, const char *word) {
  text += strspn(text, BLANKS);
  return strncmp(text, word, strlen(word)) ? NULL : text + strlen(word);
}

Switches switches_stated(Span text, Result *result) {
  Switches switches = {.label_root = "Lbl_", .line_width = USUAL_WIDTH};
  const char *at = text.source->text + text.start, *end = text.source->text + text.end;
  while ((at = memmem(at, end - at, "PlusCal", strlen("PlusCal")))) {
    at += strlen("PlusCal");
    const char *rest = after_word(at, "options");
    rest = rest ? after_word(rest, "(") : NULL;
    if (rest) {
      switches_read(&switches, text.source, rest - 1, result);
      break;
    }
  }
  return switches;
}

const char *switches_beyond(Switches switches, Switches stated, Arena *arena) {
  g_autoptr(GString) list = g_string_new("");
  if (switches.fairness != stated.fairness)
    g_string_append_printf(list, ", %s", fairness_names[switches.fairness]);
  if (switches.adds_labels != stated.adds_labels)
    g_string_append(list, ", label");
  if (switches.omits_terminating != stated.omits_terminating)
    g_string_append(list, ", noDoneDisjunct");
  return list->len ? arena_print(arena, "%s", list->str + strlen(", ")) : NULL;
}
