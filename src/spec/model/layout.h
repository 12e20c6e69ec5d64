// layout.h: how the variables' values are packed into the bits of a state. All threads share it.
//
// A variable that starts as a function, record or tuple is split into a field for each key, and so
// on downwards. Each field numbers the values that it has been seen to hold, and each bit of those
// numbers gets a place in the state when it is first needed. So the layout only grows, and states
// that were packed earlier stay valid. Nothing depends on a guess being right: a split field that
// meets a value of another shape holds that value whole.
#pragma once

#include "spec/value/value.h"

#include <glib.h>

enum {
  LAYOUT_NAMED_CODES = 256,
  // A field that has run out of those holds the value itself, above them.
  LAYOUT_RAW_SHIFT = 8,
  LAYOUT_CODE_BITS = 40,
};

typedef struct {
  // Its children are in a row. If it has any, its code is 0 while they hold its value.
  int first_child, child_count;
  uint64_t header; // The Object header of such a value.

  _Atomic uint32_t code_count;
  _Atomic uint64_t *codes;                   // A hash table of a value and then its code.
  Value *values;                             // By code.
  _Atomic uint32_t places[LAYOUT_CODE_BITS]; // Counted from 1, or 0 for a bit that has none yet.
} Field;

typedef struct {
  uint32_t field : 26, bit : 6;
} BitOwner;

typedef struct {
  Field *fields; // The first ones are the variables.
  int field_count, variable_count;
  uint32_t most_words;
  BitOwner *owners;
  _Atomic uint32_t bit_count;
  GMutex lock;
} Layout;

// Takes the shapes from the interned values of one state.
Layout *layout_new(const Value *variables, int count, bool splits);
void layout_free(Layout *layout);

uint64_t layout_add_code(Layout *layout, Field *field, Value value);
uint32_t layout_add_place(Layout *layout, Field *field, int bit);

static inline uint32_t layout_hash(Value value) {
  return value * 0x9e3779b1U >> 23;
}

// The code of an interned value.
static inline uint64_t layout_code(Layout *layout, Field *field, Value value) {
  // Both pair with the releases in layout_add_code. Once the table is full, a miss is final.
  bool is_full =
      atomic_load_explicit(&field->code_count, memory_order_acquire) == LAYOUT_NAMED_CODES;
  for (uint32_t i = layout_hash(value);; i = (i + 1) % (2 * LAYOUT_NAMED_CODES)) {
    uint64_t entry = atomic_load_explicit(&field->codes[i], memory_order_acquire);
    if (entry >> 32 == value)
      return (uint32_t)entry;
    if (!entry)
      return is_full ? (uint64_t)value << LAYOUT_RAW_SHIFT : layout_add_code(layout, field, value);
  }
}

static inline Value layout_value(const Field *field, uint64_t code) {
  return code < LAYOUT_NAMED_CODES ? field->values[code] : code >> LAYOUT_RAW_SHIFT;
}

static inline uint32_t layout_width(const Layout *layout) {
  uint32_t bits = atomic_load_explicit(&layout->bit_count, memory_order_acquire);
  return bits ? (bits + 63) / 64 : 1;
}
