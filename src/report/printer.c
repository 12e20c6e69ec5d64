#include "report/printer.h"

#include "base/lock.h"
#include "report/style.h"

void printer_print(void *context, const char *line) {
  Printer *printer = context;
  LOCKED(&printer->lock);
  if (printer->is_muted)
    return;
  if (!printer->kept)
    printer->kept = g_string_new("");
  if (printer->kept->len < PRINTER_MOST_KEPT)
    g_string_append_printf(printer->kept, "%s\n", line);
  if (printer->stream) {
    progress_end(&printer->progress);
    put(printer->stream, NULL, "%s\n", line);
  }
}

void printer_show_progress(Printer *printer, const Statistics *statistics) {
  LOCKED(&printer->lock);
  if (printer->stream)
    fflush(printer->stream);
  progress_show(&printer->progress, statistics);
}

void printer_close(Printer *printer, Result *result) {
  progress_end(&printer->progress);
  GString *kept = printer->kept;
  if (!kept)
    return;
  VECTOR_PUSH(&result->outputs,
              (Printout){NULL, arena_copy(&result->arena, kept->str, kept->len), kept->len});
  result->outputs_were_shown = printer->stream;
  if (kept->len >= PRINTER_MOST_KEPT && !printer->stream)
    result_note(result, "only the first megabyte of what was printed is in `outputs`");
  g_string_free(kept, true);
}
