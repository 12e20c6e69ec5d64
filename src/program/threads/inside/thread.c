#include "program/threads/inside/thread.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/trouble.h"
#include "program/threads/inside/blocks.h"
#include "program/threads/inside/run.h"

#include <sys/mman.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REGIONS_START ((char *)(32UL << 30))

enum {
  REGION_SIZE = 128 << 20,
  STORAGE_ROOM = 32 << 20, // At the top of a region, above the stack.
  USUAL_STACK = 8 << 20,
  WIPED_STACK = 256 << 10, // Past this, pages are dropped and not cleared.
  MODULE_TABLE_SIZE = 1024,
  STAGGER = 17 * 64, // Keeps the stacks from competing for the same lines of the cache.
};

// The loader's own interface, which is how the C library makes a thread's storage too.
void thread_storage_size(size_t *size, size_t *alignment) __asm__("_dl_get_tls_static_info");
void *thread_allocate_storage(void *pointer) __asm__("_dl_allocate_tls");
extern char *thread_first_stack_top __asm__("__libc_stack_end");

// What an id keeps from run to run.
typedef struct {
  int parent, ordinal;
  char *stack_top, *stack_low, *stack_limit;
  char *pointer;
  char *storage, *fresh_storage;
  size_t storage_size;
} Home;

typedef struct {
  int count;
  uintptr_t handle_offset;
  Home homes[MOST_THREADS];
} Homes;

static Homes *self;

void thread_adopt_first(void) {
  self = control_allocate(sizeof *self);
  Thread *first = run->current;
  self->count = 1;
  self->homes[0].pointer = first->pointer = __builtin_thread_pointer();
  self->handle_offset = pthread_self() - (uintptr_t)first->pointer;
  first->stack_top = thread_first_stack_top;
  clock_keep_time_in(&first->time);
}

// Which side of the thread pointer the storage lies on depends on the processor, so both are kept.
static void make_storage(Home *home, char *room) {
  size_t size, alignment;
  thread_storage_size(&size, &alignment);
  size = roundup(size, alignment);
  if (2 * size + MODULE_TABLE_SIZE > STORAGE_ROOM)
    trouble_limit("has more than %d MiB of thread-local variables", (STORAGE_ROOM >> 21) - 1);
  home->storage = room;
  home->storage_size = 2 * size + MODULE_TABLE_SIZE;
  home->pointer = room + size;
  KERNEL(mprotect, room, home->storage_size, PROT_READ | PROT_WRITE);
  blocks_lend(room + 2 * size, MODULE_TABLE_SIZE);
  thread_allocate_storage(home->pointer);
  processor_prepare_thread_block(home->pointer);
  home->fresh_storage = memcpy(control_allocate(home->storage_size), room, home->storage_size);
}

static void make_home(void *context) {
  Home *home = context;
  long id = home - self->homes;
  char *region = REGIONS_START + id * REGION_SIZE;
  KERNEL(mmap, region, REGION_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE,
         -1);
  home->stack_low = region + REGION_SIZE - STORAGE_ROOM;
  home->stack_top = home->stack_low - id * STAGGER % 2048;
  make_storage(home, home->stack_low);
}

int thread_reserve(size_t stack_size) {
  int parent = run->current->id, ordinal = run->current->children++, id = 1;
  while (id < self->count &&
         (self->homes[id].parent != parent || self->homes[id].ordinal != ordinal))
    id++;
  if (id == MOST_THREADS)
    trouble_limit("starts more than %d threads", MOST_THREADS - 1);
  Home *home = &self->homes[id];
  if (id == self->count) {
    *home = (Home){parent, .ordinal = ordinal};
    self->count++;
    control_call(make_home, home);
  }
  home->stack_limit =
      home->storage - MIN(MAX(stack_size, USUAL_STACK), REGION_SIZE - 2 * STORAGE_ROOM);
  return id;
}

static Home *home_at(const char *address) {
  uintptr_t id = (uintptr_t)(address - REGIONS_START) / REGION_SIZE;
  return id && id < (uintptr_t)self->count ? &self->homes[id] : NULL;
}

bool thread_grow_stack(const char *address) {
  Home *home = home_at(address);
  if (!home || address < home->stack_limit || address >= home->stack_low)
    return false;
  home->stack_low = (char *)((uintptr_t)address & -(uintptr_t)getpagesize());
  return !KERNEL(mprotect, home->stack_low, home->storage - home->stack_low,
                 PROT_READ | PROT_WRITE);
}

static void wipe(const Home *home) {
  char *wiped = MAX(home->stack_low, home->storage - WIPED_STACK);
  if (wiped > home->stack_low)
    KERNEL(madvise, home->stack_low, wiped - home->stack_low, MADV_DONTNEED);
  if (wiped < home->stack_top)
    memset(wiped, 0, home->stack_top - wiped);
  memcpy(home->storage, home->fresh_storage, home->storage_size);
}

Thread *thread_start(int id, void (*function)(void)) {
  Home *home = &self->homes[id];
  thread_grow_stack(home->stack_top - 64);
  wipe(home);
  Thread *thread = run->by_age[run->thread_count] = &run->threads[id];
  *thread = (Thread){processor_new_fiber(home->stack_top, function),
                     .pending.kind = OP_START,
                     .before = &view_empty,
                     .id = id,
                     .age = run->thread_count++,
                     .state = THREAD_LIVE,
                     .stack_top = home->stack_top,
                     .pointer = home->pointer};
  return thread;
}

void thread_enter(Thread *thread) {
  if (thread != run->current)
    processor_set_thread_pointer(thread->pointer);
  run->current = thread;
}

pthread_t thread_handle(int id) {
  return (uintptr_t)self->homes[id].pointer + self->handle_offset;
}

Thread *thread_of_handle(pthread_t handle) {
  const Home *home = home_at((const char *)handle);
  int id = home ? (int)(home - self->homes) : 0;
  return thread_handle(id) == handle && run->threads[id].state ? &run->threads[id] : NULL;
}

Thread *thread_with_stack_at(const char *address) {
  const Home *home = home_at(address);
  if (home)
    return &run->threads[home - self->homes];
  return (uintptr_t)(thread_first_stack_top - address) < USUAL_STACK ? &run->threads[0] : NULL;
}
