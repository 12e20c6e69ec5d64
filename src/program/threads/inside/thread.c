#include "program/threads/inside/thread.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/trouble.h"
#include "program/threads/inside/blocks.h"
#include "program/threads/inside/run.h"

#include <link.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
  STORAGE_ROOM = 32 << 20, // At the top of a region, above the stack.
  USUAL_STACK = 8 << 20,
  WIPED_STACK = 256 << 10, // Past this, pages are dropped and not cleared.
};

// The loader's own interface, which is how the C library makes a thread's storage too.
extern const uint32_t thread_block_size __asm__("_thread_db_sizeof_pthread");
void *thread_allocate_storage(void *pointer) __asm__("_dl_allocate_tls");
extern char *thread_first_stack_top __asm__("__libc_stack_end");

// What an id keeps from run to run.
typedef struct {
  int parent, ordinal;
  char *stack_end, *stack_top, *stack_low, *stack_limit;
  char *pointer;
  char *storage, *fresh_storage;
  size_t storage_size;
} Home;

typedef struct {
  int count;
  ptrdiff_t handle_offset, storage_start, storage_end; // From a thread pointer.
  Home homes[MOST_THREADS];
} Homes;

static Homes *self;

// Widens the span, which is relative to the thread pointer, to hold a module's variables.
static int add_module(struct dl_phdr_info *module, size_t size, void *unused) {
  (void)size, (void)unused;
  for (int i = 0; module->dlpi_tls_data && i < module->dlpi_phnum; i++)
    if (module->dlpi_phdr[i].p_type == PT_TLS) {
      ptrdiff_t start = (char *)module->dlpi_tls_data - self->homes[0].pointer;
      self->storage_start = MIN(self->storage_start, start);
      self->storage_end = MAX(self->storage_end, start + (ptrdiff_t)module->dlpi_phdr[i].p_memsz);
    }
  return 0;
}

void thread_adopt_first(void) {
  self = control_allocate(sizeof *self);
  Thread *first = run->current;
  self->count = 1;
  self->homes[0].pointer = first->pointer = __builtin_thread_pointer();
  self->storage_start = self->handle_offset = (char *)pthread_self() - (char *)first->pointer;
  self->storage_end = self->handle_offset + thread_block_size;
  dl_iterate_phdr(add_module, NULL);
  first->stack_top = thread_first_stack_top;
  clock_keep_time_in(&first->time);
}

// The loader's table of modules comes right after the storage, so that one copy restores both.
static void make_storage(Home *home) {
  ptrdiff_t table = roundup(self->storage_end, 16);
  if (table - self->storage_start > STORAGE_ROOM / 4)
    trouble_limit("has more than %d MiB of thread-local variables", STORAGE_ROOM >> 22);
  KERNEL(mprotect, home->stack_end, STORAGE_ROOM, PROT_READ | PROT_WRITE);
  home->pointer = home->stack_end + STORAGE_ROOM / 2;
  home->storage = home->pointer + self->storage_start;
  blocks_lend(home->pointer + table);
  thread_allocate_storage(home->pointer);
  processor_prepare_thread_block(home->pointer);
  home->storage_size = table - self->storage_start + blocks_lent_size();
  home->fresh_storage =
      memcpy(control_allocate(home->storage_size), home->storage, home->storage_size);
}

static void make_home(void *context) {
  Home *home = context;
  long id = home - self->homes;
  char *region = THREAD_REGIONS_START + id * THREAD_REGION_SIZE;
  KERNEL(mmap, region, THREAD_REGION_SIZE, PROT_NONE,
         MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1);
  // Regions at round distances would compete for the same entries of the processor's caches.
  home->stack_low = home->stack_end =
      region + THREAD_REGION_SIZE - STORAGE_ROOM - id * 3 * getpagesize();
  home->stack_top = home->stack_end - id * 17 * 64 % 2048;
  make_storage(home);
}

int thread_id_of_child(int parent, int ordinal) {
  int id = 1;
  while (id < self->count &&
         (self->homes[id].parent != parent || self->homes[id].ordinal != ordinal))
    id++;
  return id;
}

int thread_reserve(size_t stack_size) {
  int parent = run->current->id, ordinal = run->current->children++,
      id = thread_id_of_child(parent, ordinal);
  if (id == MOST_THREADS)
    trouble_limit("starts more than %d threads", MOST_THREADS - 1);
  Home *home = &self->homes[id];
  if (id == self->count) {
    *home = (Home){parent, .ordinal = ordinal};
    self->count++;
    control_call(make_home, home);
  }
  home->stack_limit =
      home->stack_end - MIN(MAX(stack_size, USUAL_STACK), THREAD_REGION_SIZE - 2L * STORAGE_ROOM);
  return id;
}

static Home *home_at(const char *address) {
  uintptr_t id = (uintptr_t)(address - THREAD_REGIONS_START) / THREAD_REGION_SIZE;
  return id && id < (uintptr_t)self->count ? &self->homes[id] : NULL;
}

bool thread_grow_stack(const char *address) {
  Home *home = home_at(address);
  if (!home || address < home->stack_limit || address >= home->stack_low)
    return false;
  home->stack_low = (char *)((uintptr_t)address & -(uintptr_t)getpagesize());
  return !KERNEL(mprotect, home->stack_low, home->stack_end - home->stack_low,
                 PROT_READ | PROT_WRITE);
}

static void wipe(const Home *home) {
  char *wiped = MAX(home->stack_low, home->stack_end - WIPED_STACK);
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
