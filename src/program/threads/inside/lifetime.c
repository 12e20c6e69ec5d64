#include "program/threads/inside/lifetime.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/identity.h"
#include "program/runtime/trouble.h"
#include "program/threads/inside/keys.h"
#include "program/threads/inside/modules.h"
#include "program/threads/inside/races.h"
#include "program/threads/inside/scheduler.h"

#include <dlfcn.h>
#include <errno.h>
#include <locale.h>
#include <sys/single_threaded.h>

void lifetime_destroy_thread_locals(void) __asm__("__call_tls_dtors");

static void end_thread(void *unused) {
  (void)unused;
  lifetime_destroy_thread_locals();
  keys_destroy_values();
  scheduler_perform((Operation){.kind = OP_END});
}

// The C library's pthread_exit unwinds the stack as far as the cleanup handler.
void lifetime_of_thread(void) {
  Thread *thread = run->current;
  clock_keep_time_in(&thread->time);
  identity_set_thread(thread->id);
  uselocale(LC_GLOBAL_LOCALE);
  pthread_cleanup_push(end_thread, NULL);
  thread->value = thread->routine(thread->value);
  pthread_cleanup_pop(true);
}

static void await_descendants(const Thread *parent) {
  for (int ordinal = 0; ordinal < parent->children; ordinal++) {
    int id = thread_id_of_child(parent->id, ordinal);
    scheduler_perform((Operation){id, .kind = OP_JOIN});
    await_descendants(&run->threads[id]);
  }
}

// After pthread_exit in main, the process exits when its last thread has ended.
static void end_main(void *unused) {
  (void)unused;
  keys_destroy_values();
  scheduler_perform((Operation){.kind = OP_END});
  await_descendants(run->current);
  exit(EXIT_SUCCESS);
}

typedef int Main(int, char **, char **);
typedef int StartMain(Main *, int, char **, void *, void *, void *, void *);

static Main *program_main;
static void (*real_exit_thread)(void *);

static int lifetime_of_main(int count, char **arguments, char **environment) {
  pthread_cleanup_push(end_main, NULL);
  run->current->stack_top = __builtin_dwarf_cfa();
  exit(program_main(count, arguments, environment));
  pthread_cleanup_pop(false);
}

REPLACES("__libc_start_main", int, lifetime_start, Main *entry, int count, char **arguments,
         void *initialiser, void *finaliser, void *loader_finaliser, void *stack_end) {
  program_main = entry;
  real_exit_thread = dlsym(RTLD_NEXT, "pthread_exit");
  // This makes shared_ptr count atomically.
  __libc_single_threaded = false;
  StartMain *start = dlsym(RTLD_NEXT, "__libc_start_main");
  return start(lifetime_of_main, count, arguments, initialiser, finaliser, loader_finaliser,
               stack_end);
}

int lifetime_create(pthread_t *handle, const pthread_attr_t *attributes, void *(*routine)(void *),
                    void *argument, const void *caller) {
  size_t stack_size = 0;
  int detach_state = PTHREAD_CREATE_JOINABLE;
  if (attributes) {
    pthread_attr_getstacksize(attributes, &stack_size);
    pthread_attr_getdetachstate(attributes, &detach_state);
  }
  modules_check_routine(routine);
  if (run->is_solo)
    run_leave_solo();
  int id = thread_reserve(stack_size);
  races_access((char *)handle, sizeof *handle, true, caller);
  *handle = thread_handle(id);
  scheduler_perform((Operation){id, .caller = caller, .kind = OP_CREATE});
  run->threads[id].routine = routine;
  run->threads[id].value = argument;
  run->threads[id].is_detached = detach_state == PTHREAD_CREATE_DETACHED;
  return 0;
}

EXPORTED int pthread_create(pthread_t *restrict handle, const pthread_attr_t *restrict attributes,
                            void *(*routine)(void *), void *restrict argument) {
  return lifetime_create(handle, attributes, routine, argument, CALLER);
}

static Thread *joinable(pthread_t handle, const char *verb) {
  Thread *thread = thread_of_handle(handle);
  if (!thread)
    trouble_fatal(KIND_MISUSE, "%s something that is not a thread", verb);
  if (thread->is_detached || thread->is_joined)
    trouble_fatal(KIND_MISUSE, "%s a thread that is already %s", verb,
                  thread->is_joined ? "joined" : "detached");
  return thread;
}

int lifetime_join(pthread_t handle, void **result, const void *caller) {
  Thread *thread = joinable(handle, "joins");
  if (thread == run->current)
    return EDEADLK;
  thread->is_joined = true;
  scheduler_perform((Operation){thread->id, .caller = caller, .kind = OP_JOIN});
  if (result)
    *result = thread->value;
  return 0;
}

EXPORTED int pthread_join(pthread_t handle, void **result) {
  return lifetime_join(handle, result, CALLER);
}

EXPORTED int pthread_detach(pthread_t handle) {
  joinable(handle, "detaches")->is_detached = true;
  return 0;
}

EXPORTED void pthread_exit(void *result) {
  run->current->value = result;
  real_exit_thread(result);
  __builtin_unreachable();
}

// Names, priorities and processors make no difference to what can happen.
#define ACCEPT_CALL(name) \
  REPLACES(#name, int, lifetime_accept_##name, void) { \
    return 0; \
  }

ACCEPT_CALL(pthread_setname_np)
ACCEPT_CALL(pthread_setaffinity_np)
ACCEPT_CALL(pthread_setschedparam)
ACCEPT_CALL(pthread_setschedprio)

REFUSE_CALL(pthread_cancel)
REFUSE_CALL(pthread_kill)
REFUSE_CALL(pthread_tryjoin_np)
REFUSE_CALL(pthread_timedjoin_np)
REFUSE_CALL(pthread_clockjoin_np)
REFUSE_CALL(pthread_getattr_np)
REFUSE_CALL(sem_open)
REFUSE_CALL(fork)
REFUSE_CALL(GOMP_parallel)
REFUSE_CALL(__kmpc_fork_call)
