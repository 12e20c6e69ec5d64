// problem.h: what a run has found, before it is confirmed and put into words for the report.
#pragma once

#include "program/mpi/search/run.h"

typedef struct {
  Moment moment;
  const Event *event; // Gives the place.
} Spot;

typedef struct Cut Cut;

struct Problem {
  Severity severity;
  Kind kind;
  const char *message; // NULL for a deadlock.
  Spot spot;
  Spot other;       // Its event is NULL if there is no other side.
  const Cut *cut;   // For a deadlock: where all ranks stand,
  const bool *root; // and which of them wait only for each other.
  bool is_unsure;   // It rests on a slow loop that may yet give up.
};

// The problem is valid until the next is added.
Problem *problem_add(Run *run, Kind kind, Spot spot, const char *format, ...) PRINTS(4);
void problem_add_trouble(Run *run, Moment moment, const Event *event);
void problem_add_run_limit(Run *run, Spot spot);

// Adds what is left over when all ranks have finished.
void problem_add_leftovers(Run *run);

static inline Spot problem_spot_of(const Transfer *transfer) {
  return (Spot){transfer->post, transfer->event};
}

// Equal for problems of one kind at the same addresses.
uint64_t problem_key(const Run *run, const Problem *problem);
