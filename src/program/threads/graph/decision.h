// decision.h: one level of the search, and its form as part of a path that another process follows.
#pragma once

#include "program/threads/graph/search.h"

typedef enum {
  DECISION_READ,
  DECISION_WRITE,
  DECISION_OTHER,
  DECISION_THREAD,
  DECISION_SEED
} DecisionKind;

typedef struct {
  Event *event; // The write to read or to follow, the read to revisit, or the event waited for.
  int variant;  // Or the age of a thread.
  bool is_futile;
} Option;

struct Decision {
  Decision *parent;
  DecisionKind kind;
  int depth;
  int stamp;
  int count, taken, end;
  int spent;    // Preemptions, up to and with this decision.
  bool is_free; // Its other options cost no preemption.
  double weight;
  Attempt *attempt;
  const Event *revisited;
  Sequel sequel;   // For the next event, from the path.
  Pool base, mark; // Before the decision, and before its current option.
  Event *event;    // What that option has done: one of these two.
  Revisit *revisit;
  Option options[];
};

// Which thread moves, and what its loops were found to do, may depend on more than the graph. So a
// path says both, in its notes.
enum { NOTE_AGE, NOTE_SEQUEL };

void decision_follow(Decision *decision, const Path *path);
bool decision_share(Decision *top, Path *path);
