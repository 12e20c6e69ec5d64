#include "spec/pluscal/pluscal.h"

#include "spec/pluscal/draft.h"
#include "spec/pluscal/overwrite.h"
#include "spec/pluscal/renewal.h"

#define CHECKSUMS "(?i) *\\(\\s*ch(ec)?ksum\\(p(lus)?cal\\).*ch(ec)?ksum\\(tla\\+?\\)[^)]*\\)"

typedef struct {
  Result *result;
  bool is_for_file;  // It is to be written, not checked.
  bool has_any;      // Some module has an algorithm.
  bool needs_backup; // Text is dropped that may have been written by hand.
} Rewrite;

static void note_differences(const Rewrite *rewrite, const Renewal *renewal, const char *path) {
  Result *result = rewrite->result;
  if (renewal->difference && !rewrite->is_for_file)
    result_note(
        result,
        "%s: the translation in this file is %s (it differs in %s), so the PlusCal "
        "algorithm was checked, not the old translation%s; `everyway translate` refreshes it",
        path, renewal->is_untouched ? "stale" : "stale or was edited by hand", renewal->difference,
        renewal->drops_fairness ? ", whose `Spec` has other fairness" : "");
  if (renewal->drops_fairness && rewrite->is_for_file)
    result_note(result, "%s: the `Spec` of the old translation had other fairness than the new one",
                path);
  if (renewal->keeps_fairness)
    result_note(result,
                "%s: the translation has more fairness than the algorithm states, as from the "
                "options (%s), and it was kept; put `PlusCal options (%s)` in a comment if that is "
                "meant, and otherwise delete the translation",
                path, renewal->kept_options, renewal->kept_options);
}

// Only the official translator can renew its checksums, and TLC warns of stale ones.
static void drop_checksums(Draft *draft, int line_end) {
  const char *text = draft->source->text;
  int start = line_end - 1;
  while (start > 0 && text[start - 1] != '\n')
    start--;
  g_autofree char *line = g_strndup(text + start, line_end - start);
  g_autoptr(GRegex) checksums = g_regex_new(CHECKSUMS, 0, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal(checksums, line, -1, 0, "", 0, NULL);
  if (!plain || !strcmp(plain, line))
    return;
  draft_copy(draft, start);
  draft_add(draft, plain, NULL);
  draft_skip(draft, line_end);
}

static void copy_additions(const Rewrite *rewrite, Draft *draft, const Renewal *renewal) {
  VECTOR_EACH(addition, &renewal->additions) {
    draft_skip(draft, addition->start);
    if (rewrite->is_for_file && addition == renewal->additions.items)
      result_note(
          rewrite->result,
          "%s: what was added to the translation by hand is kept, at its end; move it below "
          "`END TRANSLATION`, or the official translator will delete it",
          draft->source->path);
    draft_copy(draft, addition->end);
  }
}

static bool rewrite_module(Rewrite *rewrite, Draft *draft, const Landmarks *landmarks) {
  Renewal renewal = renewal_make(landmarks, rewrite->result);
  if (!renewal.translation.text)
    return false;
  note_differences(rewrite, &renewal, draft->source->path);
  rewrite->has_any = true;
  rewrite->needs_backup |= !renewal.is_untouched;
  bool adds_markers = rewrite->is_for_file && !landmarks->has_markers;
  if (rewrite->is_for_file && landmarks->has_markers)
    drop_checksums(draft, landmarks->translation.start);
  draft_copy(draft, landmarks->translation.start);
  draft_add(draft, adds_markers ? "\\* BEGIN TRANSLATION\n" : "", NULL);
  draft_add(draft, rewrite->is_for_file ? renewal.heading : "", NULL);
  draft_add(draft, renewal.translation.text, renewal.translation.origins);
  copy_additions(rewrite, draft, &renewal);
  draft_skip(draft, landmarks->translation.end);
  draft_add(draft, adds_markers ? "\\* END TRANSLATION\n" : "", NULL);
  return true;
}

// Returns NULL after an error.
static const Source *rewrite_source(Rewrite *rewrite, const Source *source) {
  LandmarksList modules = {0};
  if (!landmarks_find(source, &modules, rewrite->result))
    return NULL;
  if (!modules.count)
    return source;
  Draft draft = draft_new(source);
  bool is_good = true;
  VECTOR_EACH(landmarks, &modules)
    is_good = is_good && rewrite_module(rewrite, &draft, landmarks);
  const Source *made = draft_finish(&draft, &rewrite->result->arena);
  return is_good ? made : NULL;
}

const Source *pluscal_expand(const Source *source, Result *result) {
  return rewrite_source(&(Rewrite){.result = result}, source);
}

// A translation above an algorithm moves the lines that its assertions cite, so it is made again.
static const Source *settle(const Source *first, Result *result) {
  int notes = result->notes.count;
  Source plain = {first->path, .text = first->text};
  const Source *second = rewrite_source(&(Rewrite){result, .is_for_file = true},
                                        arena_copy(&result->arena, &plain, sizeof plain));
  result->notes.count = notes;
  if (!second || !second->origins)
    return second ? first : NULL;
  int count = 1;
  for (const char *at = second->text; *at; at++)
    count += *at == '\n';
  int *origins = ARENA_NEW(&result->arena, int, count);
  for (int i = 0; i < count; i++)
    origins[i] = second->origins[i] > 0 ? first->origins[second->origins[i] - 1] : -1;
  plain = (Source){second->path, second->text, .origins = origins};
  return arena_copy(&result->arena, &plain, sizeof plain);
}

bool pluscal_translate_file(const char *path, Result *result) {
  g_autoptr(GError) failure = NULL;
  const Source *source = source_read(path, &result->arena, &failure);
  if (!source)
    return result_error(result, (Place){.file = arena_print(&result->arena, "%s", path)}, "%s",
                        failure->message);
  Rewrite rewrite = {result, .is_for_file = true};
  const Source *made = rewrite_source(&rewrite, source);
  if (made && !rewrite.has_any)
    return result_error(result, (Place){.file = source->path},
                        "there is no PlusCal algorithm here; one begins with `--algorithm` and its "
                        "name, in a comment of the module");
  made = made ? settle(made, result) : NULL;
  return made && overwrite_file(made, rewrite.needs_backup, result);
}
