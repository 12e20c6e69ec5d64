#include "spec/pluscal/page.h"

Page page_new(int width, int origin) {
  Page page = {.text = g_string_new(""), .width = width};
  VECTOR_PUSH(&page.origins, origin);
  return page;
}

void page_free(Page *page) {
  g_string_free(page->text, true);
  VECTOR_FREE(&page->origins);
}

bool page_is_full(const Page *page) {
  return page->text->len > SOURCE_MOST_BYTES;
}

void page_put(Page *page, const char *text) {
  if (page_is_full(page))
    return;
  g_string_append(page->text, text);
  page->column += (int)g_utf8_strlen(text, -1);
}

void page_print(Page *page, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  page_put(page, text);
}

void page_pad(Page *page, int column) {
  for (; page->column < column && !page_is_full(page); page->column++)
    g_string_append_c(page->text, ' ');
}

void page_break(Page *page, int column) {
  if (page_is_full(page))
    return;
  int origin = *VECTOR_LAST(&page->origins);
  VECTOR_PUSH(&page->origins, origin);
  g_string_append_c(page->text, '\n');
  page->column = 0;
  page_pad(page, column);
}

void page_end_paragraph(Page *page) {
  page_break(page, 0);
  page_break(page, 0);
}

void page_set_origin(Page *page, int line) {
  *VECTOR_LAST(&page->origins) = line;
}

void page_space(Page *page, size_t length, int column) {
  if (page->column + 1 + (int)length > page->width)
    page_break(page, column);
  else
    page_put(page, " ");
}
