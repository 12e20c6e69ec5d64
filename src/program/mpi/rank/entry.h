// entry.h: the way into each MPI function, and the way out of it when an argument is bad.
//
// The library defines the PMPI_ names. The linker adds the MPI_ names.
#pragma once

#include "program/mpi/protocol.h"
#include "program/runtime/link.h"
#include "program/runtime/trouble.h"

#include <mpi.h>

typedef struct Communicator Communicator;

typedef struct Entry Entry;
struct Entry {
  Entry *outer; // A callback may call MPI again.
  Call call;
  const void *caller;
  Communicator *communicator; // Whose error handler applies.
  int error;
  void *escape[5];
};

typedef enum { PHASE_BEFORE_INIT, PHASE_RUNNING, PHASE_FINALIZED } Phase;

extern Entry *entry;
extern Phase entry_phase;

void entry_begin(Entry *own, Call call, const void *caller);
void entry_require_running(void);
void entry_end(Entry *own);

// Begins a function that returns an error code. `entry_fail` returns from that function.
#define ENTER_ANY_TIME(name) \
  __attribute__((cleanup(entry_end))) Entry own_entry; \
  entry_begin(&own_entry, CALL_MPI_##name, __builtin_return_address(0)); \
  if (__builtin_setjmp(own_entry.escape)) \
  return own_entry.error

#define ENTER(name) \
  ENTER_ANY_TIME(name); \
  entry_require_running()

// Another name for a function of the same file.
#define OLD_NAME(old, new) \
  extern __typeof__(PMPI_##old) PMPI_##old __attribute__((alias("PMPI_" #new)))

// The text follows "rank 1 calls MPI_Send". Under the default error handler it is a finding.
_Noreturn void entry_fail(int error_class, const char *format, ...) FORMATS(2);

static inline void entry_need(const void *pointer, const char *name) {
  if (!pointer)
    entry_fail(MPI_ERR_ARG, "with a null pointer as `%s`", name);
}
#define NEED(pointer) entry_need(pointer, #pointer)
#define GIVE(pointer, value) (NEED(pointer), *(pointer) = (value), MPI_SUCCESS)

void entry_need_not_negative(long value, const char *name, int error_class);
void entry_need_no_info(MPI_Info info);

// Writes a record of the current call.
void entry_emit(Record record);
