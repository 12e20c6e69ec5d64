// environment.c: the start and the end of a rank, and what it can ask about its surroundings.
#include "program/mpi/rank/exchange.h"
#include "program/mpi/rank/poll.h"
#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/snapshot.h"
#include "program/runtime/start.h"

#include <stdio.h>
#include <unistd.h>

// These are defined only if the program has loaded the library that they belong to.
extern int omp_get_max_threads(void) __attribute__((weak, visibility("default")));
extern char ompi_mpi_comm_world __attribute__((weak, visibility("default")));

static int thread_level;

// The build marks this library to be initialised before all others.
__attribute__((constructor)) static void take_over(void) {
  start_runtime();
  poll_start();
  int64_t *time = control_allocate(sizeof *time);
  clock_keep_time_in(time);
  snapshot_take();
  *time = 0;
  poll_begin_run();
  if (&ompi_mpi_comm_world)
    trouble_unsupported("loads a library that was built against Open MPI");
}

// OpenMP sees one processor, and so starts no thread.
static void mention_openmp(void) {
  const char *threads = getenv("OMP_NUM_THREADS");
  if (threads && strcmp(threads, "1") == 0)
    trouble_assumption("OpenMP regions run on one thread, as OMP_NUM_THREADS asks");
  else
    trouble_caveat("the program uses OpenMP, and its regions ran on one thread only; set "
                   "OMP_NUM_THREADS=1 to accept that, or build without -fopenmp");
}

static void initialise(int level) {
  if (entry_phase != PHASE_BEFORE_INIT)
    trouble_fatal(KIND_MISUSE, "calls %s a second time", call_name(entry->call));
  entry_phase = PHASE_RUNNING;
  thread_level = level;
  communicator_start();
  site_of_call(&communicator_world->object.site, entry->caller);
  if (omp_get_max_threads)
    mention_openmp();
}

int PMPI_Init(int *argc, char ***argv) {
  ENTER_ANY_TIME(Init);
  (void)argc, (void)argv;
  initialise(MPI_THREAD_SINGLE);
  return MPI_SUCCESS;
}

int PMPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
  ENTER_ANY_TIME(Init_thread);
  (void)argc, (void)argv;
  if (required < MPI_THREAD_SINGLE || required > MPI_THREAD_MULTIPLE)
    entry_fail(MPI_ERR_ARG, "with the invalid thread level %d", required);
  initialise(required);
  // MPICH lets this pointer be null.
  if (provided)
    *provided = required;
  return MPI_SUCCESS;
}

int PMPI_Finalize(void) {
  ENTER(Finalize);
  attribute_delete_all(MPI_COMM_SELF, &communicator_self->attributes);
  attribute_delete_all(MPI_COMM_WORLD, &communicator_world->attributes);
  exchange_barrier(communicator_world);
  handle_report_leaks();
  entry_phase = PHASE_FINALIZED;
  return MPI_SUCCESS;
}

int PMPI_Abort(MPI_Comm comm, int errorcode) {
  (void)comm;
  trouble_fatal(KIND_ASSERTION, "calls MPI_Abort with code %d", errorcode);
}

int PMPI_Initialized(int *flag) {
  ENTER_ANY_TIME(Initialized);
  return GIVE(flag, entry_phase != PHASE_BEFORE_INIT);
}

int PMPI_Finalized(int *flag) {
  ENTER_ANY_TIME(Finalized);
  return GIVE(flag, entry_phase == PHASE_FINALIZED);
}

int PMPI_Query_thread(int *provided) {
  ENTER(Query_thread);
  return GIVE(provided, thread_level);
}

int PMPI_Is_thread_main(int *flag) {
  ENTER(Is_thread_main);
  return GIVE(flag, 1);
}

int PMPI_Get_version(int *version, int *subversion) {
  ENTER_ANY_TIME(Get_version);
  NEED(version);
  *version = MPI_VERSION;
  return GIVE(subversion, MPI_SUBVERSION);
}

int PMPI_Get_library_version(char *version, int *resultlen) {
  ENTER_ANY_TIME(Get_library_version);
  NEED(version);
  return GIVE(resultlen, sprintf(version, "everyway, with the interface of MPICH " MPICH_VERSION));
}

int PMPI_Get_processor_name(char *name, int *resultlen) {
  ENTER(Get_processor_name);
  NEED(name);
  gethostname(name, MPI_MAX_PROCESSOR_NAME);
  return GIVE(resultlen, (int)strlen(name));
}

double PMPI_Wtime(void) {
  return (double)clock_read() / NANOSECONDS_PER_SECOND;
}

double PMPI_Wtick(void) {
  return (double)CLOCK_TICK / NANOSECONDS_PER_SECOND;
}

int PMPI_Pcontrol(const int level, ...) {
  (void)level;
  return MPI_SUCCESS;
}

int PMPI_Alloc_mem(MPI_Aint size, MPI_Info info, void *baseptr) {
  ENTER(Alloc_mem);
  entry_need_not_negative(size, "size", MPI_ERR_SIZE);
  entry_need_no_info(info);
  NEED(baseptr);
  if (!(*(void **)baseptr = malloc(size)))
    entry_fail(MPI_ERR_NO_MEM, "for %ld bytes, which it cannot have", size);
  return MPI_SUCCESS;
}

int PMPI_Free_mem(void *base) {
  ENTER(Free_mem);
  free(base);
  return MPI_SUCCESS;
}
