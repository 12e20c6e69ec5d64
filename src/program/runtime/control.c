#include "program/runtime/control.h"

#include "program/runtime/processor.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>

enum { STACK_SIZE = 256 << 10, SLAB_SIZE = 1 << 20 };

static char *stack;

// Shared mappings are the ones that the snapshot leaves out.
static char *map(size_t size) {
  long address = KERNEL(mmap, 0, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1);
  if (address < 0)
    KERNEL(exit_group, EXIT_FAILURE);
  return (char *)address;
}

void *control_allocate(size_t size) {
  static struct {
    char *next;
    size_t room;
  } * slab;
  size = (size + 63) & ~(size_t)63;
  if (size > SLAB_SIZE / 4)
    return map(size);
  if (!slab)
    slab = (void *)map(sizeof *slab);
  if (size > slab->room)
    slab->next = map(slab->room = SLAB_SIZE);
  slab->room -= size;
  return (slab->next += size) - size;
}

char *control_stack_top(void) {
  return stack + STACK_SIZE;
}

void control_start(void) {
  stack = control_allocate(STACK_SIZE);
  KERNEL(sigaltstack, (&(stack_t){.ss_sp = stack, .ss_size = STACK_SIZE}));
}

void control_call(void (*function)(void *), void *argument) {
  if (!stack || (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack < STACK_SIZE)
    function(argument);
  else
    processor_call_on_stack(stack + STACK_SIZE, function, argument);
}
