// perform.c: the side of the scheduler that runs on the program's own stacks.
#include "program/threads/inside/scheduler.h"

#include "program/threads/inside/races.h"
#include "program/threads/inside/spin.h"
#include "program/threads/inside/volatile.h"

Value scheduler_result(Thread *thread, const Event *event) {
  const Operation *operation = &thread->pending;
  if (event->kind == EVENT_OTHER)
    return operation->kind == OP_AWAKE ? event->source != NULL : (Value)event->variant;
  if (operation->write_back && !event->is_update) {
    spin_note_write(thread, operation->write_back, operation->size);
    value_store(operation->write_back, event->value, operation->size);
  }
  return operation->write_back ? event->is_update : event->value;
}

// So many operations in a row that change nothing may be a loop that only the search can recognise.
enum { MOST_IDLE_OPERATIONS = 1 << 20 };
static int idle_operations;

// Returns false if the operation needs the search after all.
static bool perform_on_memory(Thread *thread, Value *result) {
  const Operation *operation = &thread->pending;
  if (!operation_has_location(operation) || operation->is_hidden)
    return operation->kind == OP_FENCE || operation->kind == OP_WAKE_ONE ||
           operation->kind == OP_WAKE_ALL;
  races_check_not_freed(thread, operation->address, operation->caller);
  Value old = value_load(operation->address, operation->size), value = old;
  Effect effect = operation_apply(operation, 0, &value);
  if (effect == EFFECT_WRITES)
    value_store(operation->address, value, operation->size);
  *result = scheduler_result(thread, &(Event){old, .is_update = effect == EFFECT_WRITES});
  if (run->is_solo)
    idle_operations = value == old ? idle_operations + 1 : 0;
  return effect != EFFECT_BLOCKS;
}

Value scheduler_perform_pending(void) {
  Thread *thread = run->current;
  volatile_settle(thread);
  Value result = 0;
  if (run->is_solo && idle_operations < MOST_IDLE_OPERATIONS && perform_on_memory(thread, &result))
    return result;
  if (run->is_solo)
    run_leave_solo();
  return processor_switch(&thread->fiber, run->stack_top, scheduler_choose, &run->result);
}

Value scheduler_perform_unseen(Operation operation) {
  Value result = 0;
  run->current->pending = operation;
  return perform_on_memory(run->current, &result) ? result : scheduler_perform_pending();
}
