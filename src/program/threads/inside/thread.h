// thread.h: the program's threads, as fibers with real thread-local storage.
//
// A thread's id stands for "the nth child of that thread", and fixes where its stack and its heap
// lie. So its addresses are the same in whatever order the threads run.
#pragma once

#include "program/runtime/processor.h"
#include "program/threads/graph/graph.h"

#include <pthread.h>

// Each id but the first has a region for its stack and its storage.
#define THREAD_REGIONS_START ((char *)(32UL << 30))
#define THREAD_REGION_SIZE (128L << 20)

typedef enum {
  THREAD_UNBORN,
  THREAD_LIVE,
  THREAD_ENDED,
  THREAD_EXITED,    // It has ended the process. The others go on, as they might have done before.
  THREAD_FAILED,    // With a finding that the search passes over.
  THREAD_RULED_OUT, // By an assumption of the program's.
} ThreadState;

// A plain access that has been announced, and that the program makes after the hook returns.
typedef struct {
  char *address;
  Value old;
  const void *caller;
  int size;
  bool is_store;
} Announced;

// An access to the stack of another thread.
typedef struct {
  const char *address;
  const void *origin;
  int thread, index;
} Visit;

// What spin.c knows of a thread.
typedef struct {
  Announced write;
  uint64_t state;   // At `pending`.
  uint64_t changes; // A sum that returns to what it was when plain memory does.
  uint64_t noise;   // Counts what else it has done that its stack does not show.
  int unwatched_until;

  // While its loop is repeated with no events:
  int turn;
  Event *next; // The one whose answer is due.
  int64_t expected_time;
  uint64_t memory_hash, first_changes;
  bool has_paused, has_writes, is_repeating_values, is_being_vetted;
} Loop;

typedef struct {
  Fiber fiber;
  Operation pending;
  Announced atomic_access; // See volatile.h.
  Loop loop;
  const void *origin; // Of `pending`.
  Event *last;        // That it has executed.
  Event *end;
  const View *before; // Of its last event.
  int done;           // How many it has executed.
  int id, age, children;
  ThreadState state;
  int weak_failures, wake_ups, time_outs; // The surprises that it has had.
  int64_t time;
  uint64_t plain_accesses;
  Visit last_visit;

  char *stack_top;
  void *pointer; // To its thread-local storage.
  void *(*routine)(void *);
  void *value; // Its argument, and then its result.
  int read_locks;
  bool is_detached, is_joined;
} Thread;

// Makes the first thread's clock and storage its own.
void thread_adopt_first(void);

int thread_id_of_child(int parent, int ordinal);
// Returns the id of the current thread's next child, with its stack and storage in place.
int thread_reserve(size_t stack_size);
// Call it on the control stack.
Thread *thread_start(int id, void (*function)(void));
void thread_enter(Thread *thread);

pthread_t thread_handle(int id);
// These return NULL if there is none.
Thread *thread_of_handle(pthread_t handle);
Thread *thread_with_stack_at(const char *address);

// For the fault handler. Returns true if a stack had room to grow down to the address.
bool thread_grow_stack(const char *address);
