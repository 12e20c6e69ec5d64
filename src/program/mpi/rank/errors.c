#include "program/mpi/rank/errors.h"

#include "program/mpi/rank/communicator.h"

#include <stdio.h>

typedef struct {
  int error_class;
  char *text;
} AddedCode;

static VECTOR(AddedCode) added_codes;

ErrorHandler *errors_handler_from(MPI_Errhandler handle) {
  static ErrorHandler predefined[MPI_ERRORS_ABORT - MPI_ERRORS_ARE_FATAL + 1];
  if (handle < MPI_ERRORS_ARE_FATAL || handle > MPI_ERRORS_ABORT)
    return handle_find(HANDLE_ERROR_HANDLER, handle);
  predefined[handle - MPI_ERRORS_ARE_FATAL].object.handle = handle;
  return &predefined[handle - MPI_ERRORS_ARE_FATAL];
}

static bool is_fatal(const Communicator *communicator) {
  int handle = communicator->error_handler->object.handle;
  return handle == MPI_ERRORS_ARE_FATAL || handle == MPI_ERRORS_ABORT;
}

// An error with no communicator belongs to MPI_COMM_WORLD up to MPI 3.1, and to MPI_COMM_SELF
// since.
static const Communicator *owner_of_error(const Communicator *communicator) {
  if (communicator)
    return communicator;
  return is_fatal(communicator_world) ? communicator_self : communicator_world;
}

bool errors_are_fatal(const Communicator *communicator) {
  return entry_phase != PHASE_RUNNING || is_fatal(owner_of_error(communicator));
}

int errors_raise(const Communicator *communicator, int code) {
  communicator = owner_of_error(communicator);
  MPI_Comm handle = communicator->object.handle;
  int copy = code;
  if (communicator->error_handler->function)
    communicator->error_handler->function(&handle, &copy);
  return code;
}

int PMPI_Comm_create_errhandler(MPI_Comm_errhandler_function *comm_errhandler_fn,
                                MPI_Errhandler *errhandler) {
  ENTER(Comm_create_errhandler);
  entry_need((void *)comm_errhandler_fn, "comm_errhandler_fn");
  NEED(errhandler);
  ErrorHandler *handler = calloc(1, sizeof *handler);
  handler->function = comm_errhandler_fn;
  return GIVE(errhandler, handle_open(HANDLE_ERROR_HANDLER, &handler->object));
}

int PMPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler errhandler) {
  ENTER(Comm_set_errhandler);
  Communicator *communicator = communicator_from(comm);
  communicator->error_handler = errors_handler_from(errhandler);
  return MPI_SUCCESS;
}

int PMPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler *errhandler) {
  ENTER(Comm_get_errhandler);
  ErrorHandler *handler = communicator_from(comm)->error_handler;
  return GIVE(errhandler, handler->function ? handle_share(HANDLE_ERROR_HANDLER, &handler->object)
                                            : handler->object.handle);
}

int PMPI_Comm_call_errhandler(MPI_Comm comm, int errorcode) {
  ENTER(Comm_call_errhandler);
  Communicator *communicator = communicator_from(comm);
  if (is_fatal(communicator))
    trouble_fatal(KIND_ASSERTION, "calls the fatal error handler with code %d", errorcode);
  errors_raise(communicator, errorcode);
  return MPI_SUCCESS;
}

int PMPI_Errhandler_free(MPI_Errhandler *errhandler) {
  ENTER_ANY_TIME(Errhandler_free);
  NEED(errhandler);
  ErrorHandler *handler = errors_handler_from(*errhandler);
  if (handler->function)
    handle_close(HANDLE_ERROR_HANDLER, &handler->object);
  return GIVE(errhandler, MPI_ERRHANDLER_NULL);
}

int errors_last_code(void) {
  return MPI_ERR_LASTCODE + added_codes.count;
}

// Returns NULL for a predefined code.
static AddedCode *added_code(int code) {
  if (code < 0 || code > errors_last_code())
    entry_fail(MPI_ERR_ARG, "with the invalid error code %d", code);
  return code > MPI_ERR_LASTCODE ? &added_codes.items[code - MPI_ERR_LASTCODE - 1] : NULL;
}

int PMPI_Add_error_class(int *errorclass) {
  ENTER(Add_error_class);
  VECTOR_PUSH(&added_codes, (AddedCode){errors_last_code() + 1, NULL});
  return GIVE(errorclass, errors_last_code());
}

int PMPI_Add_error_code(int errorclass, int *errorcode) {
  ENTER(Add_error_code);
  added_code(errorclass);
  VECTOR_PUSH(&added_codes, (AddedCode){errorclass, NULL});
  return GIVE(errorcode, errors_last_code());
}

int PMPI_Add_error_string(int errorcode, const char *string) {
  ENTER(Add_error_string);
  NEED(string);
  AddedCode *added = added_code(errorcode);
  if (!added)
    entry_fail(MPI_ERR_ARG, "on a predefined error code");
  added->text = strdup(string);
  return MPI_SUCCESS;
}

int PMPI_Error_class(int errorcode, int *errorclass) {
  ENTER_ANY_TIME(Error_class);
  const AddedCode *added = added_code(errorcode);
  return GIVE(errorclass, added ? added->error_class : errorcode);
}

static const char *predefined_text(int code) {
  static const char *const texts[] = {
      [MPI_SUCCESS] = "No MPI error",
      [MPI_ERR_BUFFER] = "Invalid buffer pointer",
      [MPI_ERR_COUNT] = "Invalid count",
      [MPI_ERR_TYPE] = "Invalid datatype",
      [MPI_ERR_TAG] = "Invalid tag",
      [MPI_ERR_COMM] = "Invalid communicator",
      [MPI_ERR_RANK] = "Invalid rank",
      [MPI_ERR_ROOT] = "Invalid root",
      [MPI_ERR_GROUP] = "Invalid group",
      [MPI_ERR_OP] = "Invalid MPI_Op",
      [MPI_ERR_TOPOLOGY] = "Invalid topology",
      [MPI_ERR_DIMS] = "Invalid dimension argument",
      [MPI_ERR_ARG] = "Invalid argument",
      [MPI_ERR_TRUNCATE] = "Message truncated",
      [MPI_ERR_IN_STATUS] = "See the MPI_ERROR field of each status",
      [MPI_ERR_REQUEST] = "Invalid MPI_Request",
      [MPI_ERR_KEYVAL] = "Invalid keyval",
  };
  return (size_t)code < sizeof texts / sizeof *texts && texts[code] ? texts[code]
                                                                    : "Other MPI error";
}

int PMPI_Error_string(int errorcode, char *string, int *resultlen) {
  ENTER_ANY_TIME(Error_string);
  NEED(string);
  const AddedCode *added = added_code(errorcode);
  snprintf(string, MPI_MAX_ERROR_STRING, "%s",
           !added        ? predefined_text(errorcode)
           : added->text ? added->text
                         : "");
  return GIVE(resultlen, (int)strlen(string));
}

OLD_NAME(Errhandler_create, Comm_create_errhandler);
OLD_NAME(Errhandler_set, Comm_set_errhandler);
OLD_NAME(Errhandler_get, Comm_get_errhandler);
