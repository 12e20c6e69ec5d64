#include "spec/pluscal/draft.h"

Draft draft_new(const Source *source) {
  return (Draft){source, g_string_new(""), .line = 1};
}

void draft_skip(Draft *draft, int offset) {
  for (; draft->offset < offset; draft->offset++)
    draft->line += draft->source->text[draft->offset] == '\n';
}

void draft_copy(Draft *draft, int offset) {
  int start = draft->offset, line = draft->line;
  draft_skip(draft, offset);
  g_string_append_len(draft->text, draft->source->text + start, draft->offset - start);
  for (; line < draft->line; line++)
    VECTOR_PUSH(&draft->origins, line);
}

void draft_add(Draft *draft, const char *text, const int *origins) {
  g_string_append(draft->text, text);
  for (; *text; text++)
    if (*text == '\n')
      VECTOR_PUSH(&draft->origins, -(origins ? *origins++ : draft->line));
}

Source *draft_finish(Draft *draft, Arena *arena) {
  draft_copy(draft, (int)strlen(draft->source->text));
  VECTOR_PUSH(&draft->origins, draft->line);
  Source *made = arena_copy(arena, draft->source, sizeof *made);
  made->text = arena_copy(arena, draft->text->str, draft->text->len + 1);
  made->origins = arena_copy(arena, draft->origins.items, draft->origins.count * sizeof(int));
  g_string_free(draft->text, true);
  VECTOR_FREE(&draft->origins);
  return made;
}
