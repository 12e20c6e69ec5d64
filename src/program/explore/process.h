// process.h: the checker's end of the wire to one process of the program.
#pragma once

#include "program/explore/exploration.h"
#include "program/explore/history.h"

typedef struct {
  const void *bytes;
  size_t size;
} Extent;

typedef struct {
  pid_t id; // 0 if it is not running.
  Wire *wire;
  int fatal_signal;          // Once it has died. 0 if it exited.
  VECTOR(const Node *) path; // The answers still to send, the next one last.
  int next_piece;
  size_t piece_offset;
} Process;

typedef enum { PROCESS_WROTE, PROCESS_DIED, PROCESS_CALLED_OFF } ProcessNews;

// A new process runs its first segment unasked. What it prints before the runtime takes over goes
// to `log`. Returns false and sets errno on failure.
bool process_start(Process *process, Exploration *exploration, Settings settings, int log);
void process_end(Process *process, Exploration *exploration);

// Sends a process from the end of the segment of `from`, which may be NULL, into that of `to`.
void process_send(Process *process, const Node *from, const Node *to);

// Waits for the end of the segment. The records last until the next call, and may lie in `spill`.
ProcessNews process_await(Process *process, Exploration *exploration, GString *spill,
                          Extent *records);
