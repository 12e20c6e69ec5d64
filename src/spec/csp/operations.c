// operations.c: what CSP# computes with that is no primitive of the IR.
#include "spec/csp/compute.h"

#include "spec/value/print.h"

#include <math.h>

enum { MOST_TURNS = 100000000 };

#define OPERATION(name) static Value name(G_GNUC_UNUSED const NativeCall *call)
#define ARGUMENT(index) (call->arguments[index])
#define NUMBER(index) integer_of(ARGUMENT(index))
#define ITEMS(index) items_of(ARGUMENT(index))

static const Object *items_of(Value array) {
  if (!value_has_form(array, VALUE_TUPLE))
    value_fail_kind(array, "an array");
  return value_object(array);
}

static int64_t place_in(const Object *array, Value index) {
  return integer_of(cells_check_index(index, integer_value(array->count)));
}

static Value numbers(int64_t first, int64_t count, int64_t step) {
  Value array = value_new(VALUE_TUPLE, count, VALUE_NONE);
  for (int64_t i = 0; i < count; i++)
    value_items(array)[i] = integer_value(first + i * step);
  return array;
}

static Value copies(Value item, int64_t count) {
  Value array = numbers(0, MAX(count, 0), 0);
  for (int64_t i = 0; i < count; i++)
    value_items(array)[i] = item;
  return array;
}

OPERATION(repeat) {
  return copies(ARGUMENT(0), NUMBER(1));
}

OPERATION(ascend) {
  return numbers(NUMBER(0), MAX(NUMBER(1) - NUMBER(0) + 1, 0), 1);
}

OPERATION(range) {
  return numbers(NUMBER(0), llabs(NUMBER(1) - NUMBER(0)) + 1, NUMBER(1) < NUMBER(0) ? -1 : 1);
}

OPERATION(as_set) {
  return set_of_items(ITEMS(0)->count, ITEMS(0)->items);
}

OPERATION(flatten) {
  ValueList all = {0};
  for (uint32_t i = 0; i < ITEMS(0)->count; i++)
    for (uint32_t j = 0; j < items_of(ITEMS(0)->items[i])->count; j++)
      value_list_add(&all, value_items(ITEMS(0)->items[i])[j]);
  return value_list_finish(&all, VALUE_TUPLE);
}

// An array of the given size: of one value throughout, or with zeros after those given.
OPERATION(fill) {
  bool is_list = value_has_form(ARGUMENT(0), VALUE_TUPLE) && ITEMS(0)->count;
  if (is_list && ITEMS(0)->count > NUMBER(1))
    VALUE_FAIL("there are %d values for an array of %d", (int)ITEMS(0)->count, (int)NUMBER(1));
  return is_list ? sequence_join(ARGUMENT(0), copies(integer_value(0), NUMBER(1) - ITEMS(0)->count))
                 : copies(ARGUMENT(0), NUMBER(1));
}

OPERATION(item) {
  return ITEMS(0)->items[place_in(ITEMS(0), ARGUMENT(1))];
}

OPERATION(load) {
  uint32_t first = NUMBER(0), count = NUMBER(1);
  Value array = value_new(VALUE_TUPLE, count, VALUE_NONE);
  for (uint32_t i = 0; i < count; i++)
    value_items(array)[i] = cells_load(integer_value(first + i));
  return array;
}

OPERATION(store) {
  if (ITEMS(0)->count != NUMBER(2))
    VALUE_FAIL("an array of %d is given %d values", (int)NUMBER(2), (int)ITEMS(0)->count);
  uint32_t first = NUMBER(1);
  for (uint32_t i = 0; i < ITEMS(0)->count; i++)
    cells_store(ITEMS(0)->items[i], integer_value(first + i));
  return ARGUMENT(0);
}

OPERATION(replace) {
  Value array = cells_load(ARGUMENT(1));
  cells_store(function_with_item(array, place_in(items_of(array), ARGUMENT(2)), ARGUMENT(0)),
              ARGUMENT(1));
  return ARGUMENT(0);
}

OPERATION(within) {
  bool is_array = value_has_form(ARGUMENT(0), VALUE_TUPLE);
  for (uint32_t i = 0; i < (is_array ? ITEMS(0)->count : 1U); i++) {
    Value value = is_array ? ITEMS(0)->items[i] : ARGUMENT(0);
    if (integer_of(value) < NUMBER(1) || integer_of(value) > NUMBER(2))
      VALUE_FAIL("%s is outside the range of `%s`", print_brief(value), value_string(ARGUMENT(3)));
  }
  return ARGUMENT(0);
}

OPERATION(loop) {
  Scope scope = scope_open();
  for (int turns = 0; native_test(call, VALUE_TRUE, VALUE_TRUE); scope_tidy(&scope)) {
    workspace_poll();
    if (++turns == MOST_TURNS)
      workspace_fail(FAILURE_LIMIT, "a `while` has gone round %d times, and may never end", turns);
  }
  scope_close(&scope);
  return VALUE_TRUE;
}

// It rounds towards zero.
OPERATION(divide) {
  if (!NUMBER(1))
    VALUE_FAIL("%s is divided by zero", print_brief(ARGUMENT(0)));
  return NUMBER(1) == -1 ? integer_subtract(integer_value(0), ARGUMENT(0))
                         : integer_value(NUMBER(0) / NUMBER(1));
}

static int64_t find(const Object *list, Value wanted) {
  for (uint32_t i = 0; i < list->count; i++)
    if (value_equal(list->items[i], wanted))
      return i;
  return -1;
}

static Value without(Value list, int64_t place) {
  const Object *old = value_object(list);
  if (place < 0)
    return list;
  return sequence_join(value_of_items(VALUE_TUPLE, place, old->items),
                       value_of_items(VALUE_TUPLE, old->count - place - 1, old->items + place + 1));
}

// The place of the first or the last item.
static int64_t end_of(const Object *list, bool is_last) {
  if (!list->count)
    VALUE_FAIL("an item is wanted from an empty queue, stack or channel");
  return is_last ? list->count - 1 : 0;
}

static Value combined(Value (*combine)(Value, Value), const Object *left, const Object *right) {
  const Object *set = set_object(
      combine(set_of_items(left->count, left->items), set_of_items(right->count, right->items)));
  return value_of_items(VALUE_TUPLE, set->count, set->items);
}

static Value peek(const Object *queue) {
  Value message = queue->items[end_of(queue, false)];
  return value_object(message)->count == 1 ? value_items(message)[0] : message;
}

static int64_t root_of(int64_t number) {
  if (number < 0)
    VALUE_FAIL("a negative number has no square root");
  return (int64_t)sqrt((double)number);
}

// clang-format off
#define EACH_FORMULA(X) \
  X(bit_and, "", "&", 2, integer_value(NUMBER(0) & NUMBER(1))) \
  X(bit_or, "", "|", 2, integer_value(NUMBER(0) | NUMBER(1))) \
  X(bit_xor, "", "^", 2, integer_value(NUMBER(0) ^ NUMBER(1))) \
  X(cfull, "channel", "cfull", 2, integer_value(ITEMS(0)->count == NUMBER(1))) \
  X(cempty, "channel", "cempty", 2, integer_value(!ITEMS(0)->count)) \
  X(ccount, "channel", "ccount", 2, integer_value(ITEMS(0)->count)) \
  X(csize, "channel", "csize", 2, ARGUMENT(1)) \
  X(cpeek, "channel", "cpeek", 2, peek(ITEMS(0))) \
  X(absolute, "Math", "Abs", 1, NUMBER(0) < 0 ? integer_subtract(integer_value(0), ARGUMENT(0)) : ARGUMENT(0)) \
  X(sign, "Math", "Sign", 1, integer_value((NUMBER(0) > 0) - (NUMBER(0) < 0))) \
  X(least, "Math", "Min", 2, ARGUMENT(NUMBER(1) < NUMBER(0))) \
  X(greatest, "Math", "Max", 2, ARGUMENT(NUMBER(1) > NUMBER(0))) \
  X(power, "Math", "Pow", 2, NUMBER(1) ? integer_power(ARGUMENT(0), ARGUMENT(1)) : integer_value(1)) \
  X(root, "Math", "Sqrt", 1, integer_value(root_of(NUMBER(0)))) \
  X(count, "any", "Count", 1, integer_value(ITEMS(0)->count)) \
  X(contains, "any", "Contains", 2, integer_value(find(ITEMS(0), ARGUMENT(1)) >= 0)) \
  X(get, "any", "Get", 2, item(call)) \
  X(concat, "any", "Concat", 3, sequence_join(ARGUMENT(1), ARGUMENT(2))) \
  X(clear, "any", "=Clear", 1, numbers(0, 0, 0)) \
  X(take_out, "any", "=Remove", 2, without(ARGUMENT(0), find(ITEMS(0), ARGUMENT(1)))) \
  X(list_add, "List", "=Add", 2, sequence_append(ARGUMENT(0), ARGUMENT(1))) \
  X(remove_at, "List", "=RemoveAt", 2, without(ARGUMENT(0), place_in(ITEMS(0), ARGUMENT(1)))) \
  X(enqueue, "Queue", "=Enqueue", 2, sequence_append(ARGUMENT(0), ARGUMENT(1))) \
  X(dequeue, "Queue", "=Dequeue", 1, without(ARGUMENT(0), end_of(ITEMS(0), false))) \
  X(first, "Queue", "First", 1, ITEMS(0)->items[end_of(ITEMS(0), false)]) \
  X(last, "Queue", "Last", 1, ITEMS(0)->items[end_of(ITEMS(0), true)]) \
  X(push, "Stack", "=Push", 2, sequence_append(ARGUMENT(0), ARGUMENT(1))) \
  X(pop, "Stack", "=Pop", 1, without(ARGUMENT(0), end_of(ITEMS(0), true))) \
  X(top, "Stack", "Peek", 1, ITEMS(0)->items[end_of(ITEMS(0), true)]) \
  X(set_add, "Set", "=Add", 2, combined(set_union, ITEMS(0), value_object(copies(ARGUMENT(1), 1)))) \
  X(unite, "Set", "Union", 3, combined(set_union, ITEMS(1), ITEMS(2))) \
  X(intersect, "Set", "Intersect", 3, combined(set_intersection, ITEMS(1), ITEMS(2))) \
  X(subtract, "Set", "Substract", 3, combined(set_difference, ITEMS(1), ITEMS(2))) \
  X(disjoint, "Set", "IsDisjoint", 2, integer_value(!items_of(combined(set_intersection, ITEMS(0), ITEMS(1)))->count)) \
  X(overlapping, "Set", "IsOverlapping", 2, integer_value(!integer_of(disjoint(call))))
// clang-format on

#define AS_FUNCTION(function, module, name, arity, formula) \
  OPERATION(function) { \
    return formula; \
  }
EACH_FORMULA(AS_FUNCTION)

#define AS_ROW(function, module, name, arity, formula) {module, name, arity, NATIVE_PURE, function},
static const Native operations[] = {
    {"", "repeat", 2, NATIVE_PURE, repeat},   {"", "ascend", 2, NATIVE_PURE, ascend},
    {"", "range", 2, NATIVE_PURE, range},     {"", "set", 1, NATIVE_PURE, as_set},
    {"", "flatten", 1, NATIVE_PURE, flatten}, {"", "fill", 2, NATIVE_PURE, fill},
    {"", "item", 2, NATIVE_PURE, item},       {"", "within", 4, NATIVE_PURE, within},
    {"", "/", 2, NATIVE_PURE, divide},        {"", "load", 2, NATIVE_OBSERVES, load},
    {"", "store", 3, NATIVE_OBSERVES, store}, {"", "replace", 3, NATIVE_OBSERVES, replace},
    {"", "while", 1, NATIVE_OBSERVES, loop},  EACH_FORMULA(AS_ROW)};

const Native *operations_find(const char *module, const char *name, int arity) {
  for (const Native *row = operations; row < operations + G_N_ELEMENTS(operations); row++)
    if (!strcmp(row->module, module) && !strcmp(row->name, name) && row->arity == arity)
      return row;
  return NULL;
}
