#include "spec/library/template.h"

#include "spec/library/build.h"

#include <stdlib.h>

enum { WIDEST = 1 << 16 };

typedef struct {
  long item;  // From 1, or 0 for the next.
  long width; // Negative for padding on the right.
  char letter;
} Gap;

// gap := "%" [digits "$"] [["-"] digits] letter
static Gap read_gap(const char **rest) {
  Gap gap = {0};
  char *end;
  gap.width = strtol(*rest + 1, &end, 10);
  if (*end == '$') {
    gap.item = gap.width;
    gap.width = strtol(end + 1, &end, 10);
  }
  gap.letter = *end;
  if (!*end || !strchr("sn%", *end) || gap.item < 0 || gap.width < -WIDEST || gap.width > WIDEST)
    VALUE_FAIL("a template cannot go on with \"%s\"; write %%s or, say, %%1$s", *rest);
  *rest = end + 1;
  return gap;
}

static void add_padded(BuildText *text, const char *content, long width) {
  long length = g_utf8_strlen(content, -1);
  for (long i = length; i < width; i++)
    build_add_text(text, " ");
  build_add_text(text, content);
  for (long i = length; i < -width; i++)
    build_add_text(text, " ");
}

const char *template_fill(const char *template, Value sequence, const char *(*spell)(Value)) {
  const Object *items = function_sequence(sequence);
  BuildText text = {0};
  const char *rest = template;
  for (long taken = 0;;) {
    size_t plain = strcspn(rest, "%");
    build_add_bytes(&text, rest, plain);
    rest += plain;
    if (!*rest)
      return text.bytes;
    Gap gap = read_gap(&rest);
    if (gap.letter != 's') {
      build_add_text(&text, gap.letter == 'n' ? "\n" : "%");
      continue;
    }
    long item = gap.item ? gap.item : ++taken;
    if (item > items->count)
      VALUE_FAIL("the template \"%s\" is given no value number %ld", template, item);
    add_padded(&text, spell(items->items[item - 1]), gap.width);
  }
}
