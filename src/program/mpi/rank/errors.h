// errors.h: error handlers, classes and codes.
#pragma once

#include "program/mpi/rank/handle.h"

typedef struct {
  Object object;
  MPI_Comm_errhandler_function *function; // NULL in a predefined handler.
} ErrorHandler;

ErrorHandler *errors_handler_from(MPI_Errhandler handle);

// `communicator` is NULL for an error that concerns none.
bool errors_are_fatal(const Communicator *communicator);
// Calls a handler that is not fatal, and returns the code for the program.
int errors_raise(const Communicator *communicator, int code);

int errors_last_code(void);
