#include "spec/pluscal/renewal.h"

#include "spec/pluscal/gist.h"

// Under this heading nothing is inferred, so deleting `fair` from the algorithm does delete it.
#define HEADING "\\* Translated by everyway"

typedef struct {
  Span algorithm;
  Switches switches;
  Translation translation;
  Gist gist;
} Attempt;

static Attempt attempt(Span algorithm, Switches switches, Result *result) {
  Translation translation = translation_make(algorithm, switches, result);
  Gist gist = gist_of(translation.text ? translation.text : "", &result->arena);
  return (Attempt){algorithm, switches, translation, gist};
}

static Attempt attempt_quietly(Span algorithm, Switches switches, Result *result) {
  int errors = result->errors.count;
  Attempt made = attempt(algorithm, switches, result);
  result->errors.count = errors;
  return made;
}

static bool has_same_actions(Attempt made, Gist old) {
  return made.translation.text && !strcmp(made.gist.other, old.other);
}

static bool has_same_spec(Attempt made, Gist old) {
  return !strcmp(made.gist.spec, old.spec);
}

// The algorithm that the old translation is of, or else the likeliest, with its errors.
static Attempt choose_algorithm(const Landmarks *landmarks, Switches switches, Gist old,
                                bool may_infer, Result *result) {
  Attempt first = {0};
  Switches labeling = switches;
  labeling.adds_labels = true;
  for (int i = 0; !old.is_empty && i < landmarks->algorithm_count; i++) {
    Attempt made = attempt_quietly(landmarks->algorithms[i], switches, result);
    if (!i)
      first = made;
    if (!made.translation.text && may_infer)
      made = attempt_quietly(landmarks->algorithms[i], labeling, result);
    if (has_same_actions(made, old))
      return made;
  }
  return first.translation.text ? first : attempt(landmarks->algorithms[0], switches, result);
}

// The option that gives the old `Spec`, if there is one. None that takes fairness away is tried.
static Attempt infer_fairness(Attempt plain, Gist old, Result *result) {
  if (!old.has_fairness || plain.switches.fairness || has_same_spec(plain, old))
    return plain;
  Switches switches = plain.switches;
  for (switches.fairness = FAIRNESS_WF; switches.fairness < FAIRNESS_NOF; switches.fairness++) {
    Attempt made = attempt_quietly(plain.algorithm, switches, result);
    if (has_same_spec(made, old))
      return made;
  }
  return plain;
}

static Switches with_recorded(Switches stated, Span old, Result *result) {
  const char *rest = old.source->text + old.start + strlen(HEADING);
  const char *list = rest + strcspn(rest, "(\n");
  Switches switches = stated;
  if (*list == '(')
    switches_read(&switches, old.source, list, result);
  if (stated.fairness)
    switches.fairness = stated.fairness;
  return switches;
}

Renewal renewal_make(const Landmarks *landmarks, Result *result) {
  Span span = landmarks->translation;
  g_autofree char *old_text = g_strndup(span.source->text + span.start, span.end - span.start);
  Gist old = gist_of(old_text, &result->arena);
  bool is_ours = g_str_has_prefix(old_text, HEADING);
  Switches stated = switches_stated(span.source, result);
  Switches switches = is_ours ? with_recorded(stated, span, result) : stated;
  switches.omits_terminating |= !is_ours && old.omits_terminating;
  Attempt made = choose_algorithm(landmarks, switches, old, !is_ours, result);
  if (!made.translation.text)
    return (Renewal){0};
  if (!is_ours)
    made = infer_fairness(made, old, result);
  const char *kept = switches_beyond(made.switches, stated, &result->arena);
  return (Renewal){
      .translation = made.translation,
      .heading = kept ? arena_print(&result->arena, HEADING " with (%s).\n", kept) : HEADING ".\n",
      .kept_options = kept,
      .keeps_fairness = made.switches.fairness != stated.fairness,
      .drops_fairness = !is_ours && old.has_fairness && !has_same_spec(made, old),
      .was_stale = !old.is_empty && !(has_same_actions(made, old) && has_same_spec(made, old) &&
                                      made.gist.omits_terminating == old.omits_terminating),
  };
}
