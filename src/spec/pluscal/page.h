// page.h: generated text, and for each of its lines the line of the algorithm that it stands for.
#pragma once

#include "report/result.h"

typedef struct {
  GString *text;
  VECTOR(int) origins; // The last is for the line being written.
  int column;          // In characters, from 0.
  int width;           // Where lists are wrapped.
} Page;

Page page_new(int width, int origin);
void page_free(Page *page);

// The text has no line breaks.
void page_put(Page *page, const char *text);
void page_print(Page *page, const char *format, ...) PRINTS(2);
void page_pad(Page *page, int column);

// Begins a line at the column, with the origin of the line before.
void page_break(Page *page, int column);
// Leaves a blank line.
void page_end_paragraph(Page *page);
void page_set_origin(Page *page, int line);

// Puts a space, or else a break to the column if `length` more characters would not fit.
void page_space(Page *page, size_t length, int column);

// A full page takes no more text.
bool page_is_full(const Page *page);
