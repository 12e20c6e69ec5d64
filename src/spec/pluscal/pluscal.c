#include "spec/pluscal/pluscal.h"

#include "spec/pluscal/overwrite.h"
#include "spec/pluscal/renewal.h"

static int count_lines(const char *text, size_t size) {
  int count = 0;
  for (size_t i = 0; i < size; i++)
    count += text[i] == '\n';
  return count;
}

static int lines_in(Span span) {
  return count_lines(span.source->text + span.start, span.end - span.start);
}

static const char *new_lines(const Landmarks *landmarks, const Renewal *renewal, Arena *arena) {
  bool has_markers = landmarks->has_markers;
  return arena_print(arena, "%s%s%s%s", has_markers ? "" : "\\* BEGIN TRANSLATION\n",
                     renewal->heading, renewal->translation.text,
                     has_markers ? "" : "\\* END TRANSLATION\n");
}

static Source *with_text(Span old, const char *text, Arena *arena) {
  Source *copy = arena_copy(arena, old.source, sizeof *copy);
  copy->text = arena_print(arena, "%.*s%s%s", old.start, copy->text, text, copy->text + old.end);
  return copy;
}

static const int *origins_for(Span old, Translation translation, Arena *arena) {
  const char *rest = old.source->text + old.end;
  int later = count_lines(rest, strlen(rest)) + 1, first_later = old.line + lines_in(old);
  int *origins = ARENA_NEW(arena, int, old.line - 1 + translation.line_count + later);
  int *next = origins;
  for (int line = 1; line < old.line; line++)
    *next++ = line;
  for (int i = 0; i < translation.line_count; i++)
    *next++ = -translation.origins[i];
  for (int i = 0; i < later; i++)
    *next++ = first_later + i;
  return origins;
}

static void note_kept_fairness(const Renewal *renewal, const char *path, Result *result) {
  if (renewal->keeps_fairness)
    result_note(result,
                "%s: the translation has more fairness than the algorithm states, as from the "
                "options (%s), and it was kept; put `PlusCal options (%s)` in a comment if that is "
                "meant, and otherwise delete the translation",
                path, renewal->kept_options, renewal->kept_options);
}

const Source *pluscal_expand(const Source *source, Result *result) {
  Landmarks landmarks;
  if (!landmarks_find(source, &landmarks, result))
    return NULL;
  if (!landmarks.algorithm_count)
    return source;
  Renewal renewal = renewal_make(&landmarks, result);
  if (!renewal.translation.text)
    return NULL;
  if (renewal.was_stale)
    result_note(result,
                "%s: the translation in this file is stale, so the PlusCal algorithm was checked, "
                "not the old translation%s; `everyway translate` refreshes it",
                source->path, renewal.drops_fairness ? ", whose `Spec` has other fairness" : "");
  note_kept_fairness(&renewal, source->path, result);
  Source *expanded = with_text(landmarks.translation, renewal.translation.text, &result->arena);
  expanded->origins = origins_for(landmarks.translation, renewal.translation, &result->arena);
  return expanded;
}

// Returns the lines for the place that `landmarks` then gives, or NULL after an error.
static const char *renew(const Source *source, Landmarks *landmarks, Result *result) {
  if (!landmarks_find(source, landmarks, result))
    return NULL;
  if (!landmarks->algorithm_count) {
    result_error(result, (Place){.file = source->path},
                 "there is no PlusCal algorithm here; one begins with `--algorithm` and its name, "
                 "in a comment of the module");
    return NULL;
  }
  Renewal renewal = renewal_make(landmarks, result);
  if (!renewal.translation.text)
    return NULL;
  note_kept_fairness(&renewal, source->path, result);
  if (renewal.drops_fairness)
    result_note(result, "%s: the `Spec` of the old translation had other fairness than the new one",
                source->path);
  return new_lines(landmarks, &renewal, &result->arena);
}

bool pluscal_translate_file(const char *path, Result *result) {
  g_autoptr(GError) failure = NULL;
  const Source *source = source_read(path, &result->arena, &failure);
  if (!source)
    return result_error(result, (Place){.file = arena_print(&result->arena, "%s", path)}, "%s",
                        failure->message);
  Landmarks landmarks;
  const char *text = renew(source, &landmarks, result);
  Span old = landmarks.translation;
  // A translation above the algorithm moves the lines that its assertions cite.
  if (text && old.start < landmarks.algorithms[0].start)
    text = renew(with_text(old, text, &result->arena), &landmarks, result);
  return text && overwrite_lines(source->path, old.line, lines_in(old), text, result);
}
