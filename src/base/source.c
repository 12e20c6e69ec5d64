#include "base/source.h"

#include <sys/stat.h>

enum { LONGEST_EXCERPT = 120 };

static Source *refuse(GError **error, const char *why) {
  g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, why);
  return NULL;
}

static void end_lines_alike(char *text) {
  char *to = text;
  for (const char *from = text; *from; from++)
    if (*from != '\r')
      *to++ = *from;
    else if (from[1] != '\n')
      *to++ = '\n';
  *to = '\0';
}

Source *source_read(const char *path, Arena *arena, GError **error) {
  struct stat status;
  if (!stat(path, &status) && (!S_ISREG(status.st_mode) || status.st_size > SOURCE_MOST_BYTES))
    return refuse(error, "this is not a plain file of at most 64 MB");
  g_autofree char *bytes = NULL;
  gsize size;
  if (!g_file_get_contents(path, &bytes, &size, error))
    return NULL;
  if (memchr(bytes, '\0', size))
    return refuse(error, "this file has zero bytes in it, as UTF-16 does; save it as UTF-8");
  g_autofree char *text =
      g_utf8_make_valid(bytes + (g_str_has_prefix(bytes, "\uFEFF") ? strlen("\uFEFF") : 0), -1);
  end_lines_alike(text);
  Source *source = ARENA_NEW(arena, Source, 1);
  source->path = arena_print(arena, "%s", path);
  source->text = arena_copy(arena, text, strlen(text) + 1);
  return source;
}

const Source *source_of_option(const char *option, const char *value, Arena *arena) {
  g_autofree char *valid = g_utf8_make_valid(value, -1);
  Source *source = ARENA_NEW(arena, Source, 1);
  source->path = arena_print(arena, "%s%s", option, valid);
  source->text = source->path + strlen(option);
  return source;
}

const char *span_excerpt(Span span, Arena *arena) {
  g_autoptr(GString) line = g_string_new("");
  const char *at = span.source->text + span.start, *end = span.source->text + span.end;
  for (; at < end && line->len < LONGEST_EXCERPT; at = g_utf8_next_char(at))
    if (!g_ascii_isspace(*at))
      g_string_append_unichar(line, g_utf8_get_char(at));
    else if (!g_str_has_suffix(line->str, " "))
      g_string_append_c(line, ' ');
  return arena_print(arena, "%s%s", line->str, at < end ? " ..." : "");
}
