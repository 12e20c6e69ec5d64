#include "program/threads/inside/volatile.h"

#include "program/threads/inside/races.h"
#include "program/threads/inside/scheduler.h"

void volatile_access(char *address, int size, bool is_store, const void *caller) {
  Thread *thread = run->current;
  if (!run->briefing.options.volatile_is_atomic || run->is_solo) {
    races_access(address, size, is_store, caller);
    return;
  }
  volatile_settle(thread);
  Value value = is_store
                    ? 0
                    : scheduler_perform((Operation){
                          .address = address, .caller = caller, .kind = OP_LOAD, .size = size});
  thread->atomic_access = (Announced){address, value_load(address, size), caller, size, is_store};
  if (!is_store && value != thread->atomic_access.old)
    value_store(address, value, size);
}

void volatile_finish_access(Thread *thread) {
  Announced access = thread->atomic_access;
  thread->atomic_access.address = NULL;
  Value value = value_load(access.address, access.size);
  if (value != access.old)
    value_store(access.address, access.old, access.size);
  if (!access.is_store)
    return;
  Operation next = thread->pending;
  scheduler_perform((Operation){value, .address = access.address, .caller = access.caller,
                                .kind = OP_STORE, .size = access.size});
  thread->pending = next;
}
