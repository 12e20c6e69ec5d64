// printer.h: the observer of what a specification prints. Any thread may print.
#pragma once

#include "report/progress.h"

#include <stdio.h>

enum { PRINTER_MOST_KEPT = 1 << 20 };

typedef struct {
  FILE *stream; // Where lines are shown as they come, or NULL.
  bool is_muted;
  GMutex lock; // Guards the rest.
  GString *kept;
  Progress progress; // It shares the terminal.
} Printer;

void printer_print(void *printer, const char *line);
void printer_show_progress(Printer *printer, const Statistics *statistics);

// Moves the start of what was printed into the result.
void printer_close(Printer *printer, Result *result);
