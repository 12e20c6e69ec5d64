#include "report/style.h"

#include <unistd.h>

enum { WIDEST_LINE = 200, WIDEST_LEAD = 120 };

static void put_bytes(FILE *stream, const char *bytes, size_t size) {
  g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)size);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (g_unichar_iscntrl(character) && character != '\t' && character != '\n')
      fprintf(stream, "\\x%02x", character);
    else
      fwrite(at, 1, g_utf8_next_char(at) - at, stream);
  }
}

void put(FILE *stream, const char *style, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  const char *no_colour = getenv("NO_COLOR");
  bool styled = style && isatty(fileno(stream)) && !(no_colour && *no_colour);
  if (styled)
    fprintf(stream, "\033[%sm", style);
  put_bytes(stream, text, strlen(text));
  if (styled)
    fputs("\033[0m", stream);
}

char *place_text(Place place) {
  if (place.file && place.line)
    return g_strdup_printf("%s:%d", place.file, place.line);
  return g_strdup(place.file ? place.file : place.function ? place.function : "");
}

static void put_line(FILE *stream, Place place, char *line, bool has_caret) {
  int skipped = MAX((int)strspn(line, " \t"), has_caret ? place.column - WIDEST_LEAD : 0);
  skipped = MIN(skipped, (int)g_utf8_strlen(line, -1));
  g_autofree char *shown =
      g_utf8_substring(line, skipped, MIN(skipped + WIDEST_LINE, g_utf8_strlen(line, -1)));
  put(stream, FAINT, "%5d | ", place.line);
  put(stream, NULL, "%s\n", g_strchomp(g_strdelimit(shown, "\t", ' ')));
  if (!has_caret || place.column <= skipped)
    return;
  int width = 0;
  const char *at = shown;
  for (int i = skipped + 1; i < place.column && *at; i++, at = g_utf8_next_char(at))
    width += 1 + g_unichar_iswide(g_utf8_get_char(at)) - g_unichar_iszerowidth(g_utf8_get_char(at));
  put(stream, FAINT, "      | ");
  put(stream, RED, "%*s^\n", width, "");
}

void put_source_line(FILE *stream, Place place, bool has_caret) {
  Arena arena = {0};
  const Source *source = place.file && place.line ? source_read(place.file, &arena, NULL) : NULL;
  const char *start = source ? source->text : NULL;
  for (int line = 1; start && line < place.line; line++)
    start = (start = strchr(start, '\n')) ? start + 1 : NULL;
  if (start)
    put_line(stream, place, arena_print(&arena, "%.*s", (int)strcspn(start, "\n"), start),
             has_caret);
  arena_free(&arena);
}
