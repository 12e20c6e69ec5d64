// history.h: history trees. A process is a function from the answers that it has had to the records
// that it writes next, so a run along known edges of its tree executes none of its code.
//
// A History holds the trees of one worker, and the data in them, each content once. All pointers
// into it are valid until it is cleared. A zeroed History is empty.
#pragma once

#include "base/arena.h"
#include "base/interner.h"
#include "program/runtime/wire.h"

typedef struct {
  size_t size;
  char bytes[];
} Blob;

// A record, as it is kept.
typedef struct {
  int kind;
  int frame_count;
  const uintptr_t *frames;
  const void *body;
  const Blob *data;
  uint64_t state;
} Event;

typedef struct {
  int64_t values[3];
  const Blob *data; // May be NULL.
} Part;

typedef struct Node Node;
struct Node {
  Node *parent;
  Node *latest_child;
  const Part *parts;   // The answer that leads here.
  const Event *events; // NULL until the process has been here.
  int part_count;
  int event_count;
  uint64_t segment_hash;
};

typedef struct {
  Arena arena;
  Interner nodes;
  Interner blobs;
} History;

const Blob *history_blob(History *history, const void *bytes, size_t size);

Node *history_new_root(History *history);
Node *history_child(History *history, Node *parent, const Part *parts, int count);

// Returns false if the records are damaged.
bool history_fill(History *history, Node *node, const char *records, size_t size);

size_t history_size(const History *history);
void history_clear(History *history);
void history_free(History *history);
