// link.h: the program's end of the wire.
#pragma once

#include "program/runtime/site.h"

typedef struct {
  int kind;
  const void *body; // It must have no padding, since it is hashed.
  size_t body_size;
  const void *data;
  size_t data_size;
  const void *caller; // The return address of the program's call,
  const Site *site;   // or a site that was taken earlier. An aside has neither.
  bool wants_state;
} Record;

#define RECORD_BODY(value) .body = &(value), .body_size = sizeof(value)

void link_start(void);
const Settings *link_settings(void);

void link_emit(const Record *record);

// Ends the segment and waits for its answer, or for a rewind. Returns the number of parts.
int link_ask(void);
PartHeader link_next_part(void);
// Reads on in the data of the current part. What is left unread is skipped.
void link_read(void *into, size_t size);

// Counts a call that needs no answer, and ends the segment if there have been many.
void link_run_ahead(void);

// Tells the checker that the program is not stuck, although it has nothing to say.
void link_show_progress(void);
// Changes with every call, answered or not, and with `link_show_progress`.
uint32_t link_progress(void);
// Whether the checker already knows this segment.
bool link_is_quiet(void);

// Ends the run's last segment.
_Noreturn void link_end(void);

// A signal handler may not emit while this holds.
bool link_is_busy(void);
