// handle.h: the objects that a program makes and must free. No handle is used twice, so one that
// was freed is always noticed. Only requests give their memory back; a rewind takes the rest.
#pragma once

#include "program/mpi/rank/entry.h"

#define EACH_HANDLE_KIND(X) \
  X(REQUEST, MPI_REQUEST_NULL, MPI_ERR_REQUEST, "request") \
  X(COMMUNICATOR, MPI_COMM_NULL, MPI_ERR_COMM, "communicator") \
  X(GROUP, MPI_GROUP_NULL, MPI_ERR_GROUP, "group") \
  X(DATATYPE, MPI_DATATYPE_NULL, MPI_ERR_TYPE, "datatype") \
  X(OPERATION, MPI_OP_NULL, MPI_ERR_OP, "operation") \
  X(ERROR_HANDLER, MPI_ERRHANDLER_NULL, MPI_ERR_ARG, "error handler") \
  X(KEY, MPI_KEYVAL_INVALID, MPI_ERR_KEYVAL, "attribute key")

#define AS_CONSTANT(name, ...) HANDLE_##name,
typedef enum { EACH_HANDLE_KIND(AS_CONSTANT) HANDLE_KIND_COUNT } HandleKind;
#undef AS_CONSTANT

// The first member of every object.
typedef struct {
  int handle;
  int references; // How often the program must still free the handle.
  Call call;
  Site site;
} Object;

// Gives the object a handle, with one reference that the current call made.
int handle_open(HandleKind kind, Object *object);
// Gives the program the object's handle once more, even if it had freed it.
int handle_share(HandleKind kind, Object *object);
// Drops one reference, and returns the null handle of its kind.
int handle_close(HandleKind kind, Object *object);

// Fails unless the handle is live.
void *handle_find(HandleKind kind, int handle);

void handle_report_leaks(void);
