#include "program/threads/graph/operation.h"

int operation_variants(const Operation *operation, Value value) {
  if (operation->kind == OP_COMPARE_EXCHANGE)
    return operation->may_fail && value == operation->expected ? 2 : 1;
  if (operation->kind == OP_WAKE_ONE && value && !(value & SLEEPERS_GUARD))
    return value_count_bits(value);
  return 1;
}

static Value without_sleeper(Value sleepers, int nth) {
  Value rest = sleepers;
  for (; nth; nth--)
    rest &= rest - 1;
  return sleepers & ~(rest & -rest);
}

static Effect apply_to_sleepers(const Operation *operation, int variant, Value *sleepers) {
  if (*sleepers & SLEEPERS_GUARD)
    return EFFECT_BLOCKS;
  if (operation->kind == OP_ARRIVE)
    *sleepers = value_count_bits(*sleepers) + 1 == (int)operation->expected
                    ? 0
                    : *sleepers | operation->operand;
  else if (operation->kind == OP_LEAVE)
    *sleepers &= ~operation->operand;
  else if (!*sleepers && !operation->operand)
    return EFFECT_READS;
  else
    *sleepers = operation->kind == OP_WAKE_ALL ? 0 : without_sleeper(*sleepers, variant);
  return EFFECT_WRITES;
}

static Effect apply_to_lock(const Operation *operation, Value *value) {
  bool enters = operation->kind == OP_ENTER || operation->kind == OP_TRY_ENTER;
  if (operation->kind == OP_ONCE && *value != ONCE_NOT_BEGUN)
    return *value == ONCE_DONE ? EFFECT_READS : EFFECT_BLOCKS;
  if (enters ? *value & operation->expected : operation->kind != OP_ONCE && !*value)
    return operation->kind == OP_ENTER || operation->kind == OP_TAKE ? EFFECT_BLOCKS : EFFECT_READS;
  *value = operation->kind == OP_ONCE ? ONCE_UNDER_WAY
           : enters                   ? *value + operation->operand
                                      : *value - 1;
  return EFFECT_WRITES;
}

static Value computed(int kind, Value old, Value operand) {
  switch (kind) {
  case OP_ADD:
    return old + operand;
  case OP_SUBTRACT:
    return old - operand;
  case OP_AND:
    return old & operand;
  case OP_OR:
    return old | operand;
  case OP_XOR:
    return old ^ operand;
  case OP_NAND:
    return ~(old & operand);
  default:
    return operand;
  }
}

Effect operation_apply(const Operation *operation, int variant, Value *value) {
  int kind = operation->kind;
  if (kind == OP_LOAD ||
      (kind == OP_COMPARE_EXCHANGE && (variant || *value != operation->expected)))
    return EFFECT_READS;
  if (kind >= OP_WAKE_ONE)
    return apply_to_sleepers(operation, variant, value);
  if (kind >= OP_ENTER)
    return apply_to_lock(operation, value);
  *value = value_truncated(computed(kind, *value, operation->operand), operation->size);
  return EFFECT_WRITES;
}
