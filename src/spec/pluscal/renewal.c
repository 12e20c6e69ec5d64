#include "spec/pluscal/renewal.h"

#include "spec/pluscal/gist.h"

// Under this heading nothing is inferred, so deleting `fair` from the algorithm does delete it.
#define HEADING "\\* Translated by everyway"

typedef struct {
  Span algorithm;
  Switches switches;
  Translation translation;
  Passages passages;
  Gist gist;
} Attempt;

static Attempt attempt(Span algorithm, Switches switches, Result *result) {
  Translation translation = translation_make(algorithm, switches, result);
  Passages passages = passages_of(translation.text ? translation.text : "", &result->arena);
  return (Attempt){algorithm, switches, translation, passages, gist_of(&passages, &result->arena)};
}

static Attempt attempt_quietly(Span algorithm, Switches switches, Result *result) {
  int errors = result->errors.count;
  Attempt made = attempt(algorithm, switches, result);
  result->errors.count = errors;
  return made;
}

static bool has_same_actions(Attempt made, Gist old) {
  return made.translation.text && !gist_difference(&old, &made.gist);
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

static const char *checksum_of(const Passages *passages, Arena *arena) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  VECTOR_EACH(passage, passages) {
    const char *start = passage->start + strspn(passage->start, "\n");
    if (!passage->is_added)
      g_checksum_update(checksum, (const guchar *)start, passage->end - start);
  }
  return arena_print(arena, "Checksum %.8s.\n", g_checksum_get_string(checksum));
}

static const char *heading_of(Attempt made, const char *options, Arena *arena) {
  return arena_print(arena, HEADING "%s. %s",
                     options ? arena_print(arena, " with (%s)", options) : "",
                     checksum_of(&made.passages, arena));
}

static const char *difference_of(Attempt made, Gist old, Arena *arena) {
  const char *name = gist_difference(&old, &made.gist);
  if (!name && made.gist.omits_terminating != old.omits_terminating)
    name = "Next";
  if (!name && !has_same_spec(made, old))
    name = "Spec";
  if (!name || old.is_empty)
    return NULL;
  return *name ? arena_print(arena, "`%s`", name) : "its declarations";
}

// `text` is a copy of the source from `offset` on. Blank lines that follow generated ones go.
static void list_additions(Renewal *renewal, const Passages *passages, const char *text, int offset,
                           Arena *arena) {
  bool follows_addition = false;
  VECTOR_EACH(passage, passages) {
    const char *start = passage->start;
    while (!follows_addition && start < passage->end && start[strspn(start, " \t")] == '\n')
      start = strchr(start, '\n') + 1;
    follows_addition = passage->is_added;
    if (passage->is_added && start < passage->end)
      ARENA_PUSH(arena, &renewal->additions,
                 (Stretch){offset + (int)(start - text), offset + (int)(passage->end - text)});
  }
}

Renewal renewal_make(const Landmarks *landmarks, Result *result) {
  Arena *arena = &result->arena;
  Span span = landmarks->translation;
  const char *text =
      arena_print(arena, "%.*s", span.end - span.start, span.source->text + span.start);
  bool is_ours = g_str_has_prefix(text, HEADING);
  const char *body = is_ours ? text + strcspn(text, "\n") + 1 : text;
  Passages passages = passages_of(body, arena);
  Gist old = gist_of(&passages, arena);
  Switches stated = switches_stated(landmarks->scope, result);
  Switches switches = is_ours ? with_recorded(stated, span, result) : stated;
  switches.omits_terminating |= !is_ours && old.omits_terminating;
  Attempt made = choose_algorithm(landmarks, switches, old, !is_ours, result);
  if (!made.translation.text)
    return (Renewal){0};
  if (!is_ours)
    made = infer_fairness(made, old, result);
  if (passages_disown(&passages, &made.passages))
    old = gist_of(&passages, arena);
  if (landmarks->has_rivals)
    result_note(result, "%s:%d: this module has several algorithms, and only this one is used",
                span.source->path, made.algorithm.line);
  const char *kept = switches_beyond(made.switches, stated, arena);
  Renewal renewal = {
      .translation = made.translation,
      .heading = heading_of(made, kept, arena),
      .kept_options = kept,
      .keeps_fairness = made.switches.fairness != stated.fairness,
      .drops_fairness = !is_ours && old.has_fairness && !has_same_spec(made, old),
      .difference = difference_of(made, old, arena),
      .is_untouched =
          old.is_empty || g_strstr_len(text, body - text, checksum_of(&passages, arena)),
  };
  if (is_ours && !renewal.is_untouched && !renewal.difference)
    renewal.difference = "its layout or comments";
  list_additions(&renewal, &passages, text, span.start, arena);
  return renewal;
}
