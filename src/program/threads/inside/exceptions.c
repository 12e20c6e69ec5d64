// exceptions.c: threads can share an exception, whose count of references libstdc++ keeps without
// hooks. Each drop of a reference is shown to the search here, so that the last comes after the
// rest.
#include "program/runtime/control.h"
#include "program/threads/inside/locks.h"

#include <dlfcn.h>

#define RELEASE_SYMBOL "_ZNSt15__exception_ptr13exception_ptr10_M_releaseEv"

// std::exception_ptr is returned through memory. In C, only a larger structure is.
typedef struct {
  void *object;
  void *unused[3];
} ExceptionPointer;

ExceptionPointer current_exception(void) __asm__("_ZSt17current_exceptionv") __attribute__((weak));

static void (*real_release)(ExceptionPointer *);
static void (*real_end_catch)(void);

static void find_real_functions(void) {
  if (real_release)
    return;
  real_release = dlsym(RTLD_NEXT, RELEASE_SYMBOL);
  real_end_catch = dlsym(RTLD_NEXT, "__cxa_end_catch");
}

static void drop_reference(void *object, const void *caller) {
  Operation drop = locks_operation((Call){"", .caller = caller}, object, sizeof(int), OP_ADD,
                                   ACQUIRE_RELEASE, 1);
  drop.is_hidden = true;
  if (object && !run->is_solo)
    scheduler_perform(drop);
}

REPLACES(RELEASE_SYMBOL, void, exceptions_release, ExceptionPointer *pointer) {
  find_real_functions();
  drop_reference(pointer->object, CALLER);
  real_release(pointer);
}

REPLACES("__cxa_end_catch", void, exceptions_end_catch, void) {
  find_real_functions();
  ExceptionPointer caught = current_exception();
  void *object = caught.object;
  real_release(&caught);
  drop_reference(object, CALLER);
  real_end_catch();
}
