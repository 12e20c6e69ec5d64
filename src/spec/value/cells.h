// cells.h: variables that programs change in place, for languages that have such. A note is kept of
// which were read and which were written.
#pragma once

#include "spec/value/integer.h"

enum { CELL_TOUCHED = 1, CELL_WRITTEN = 2 };

struct Cells {
  Value *values; // They are interned.
  uint8_t *marks;
  uint32_t *touched, *written; // Each has room for all.
  uint32_t touched_count, written_count;
};

_Noreturn void cells_fail_index(Value index, Value size);
Value cells_keep(Value value);

static inline Value cells_check_index(Value index, Value size) {
  if (!value_is_small(index) || index >= size)
    cells_fail_index(index, size);
  return index;
}

// A cell is named by a small integer.
static inline Value cells_load(Value cell) {
  Cells *cells = workspace.cells;
  if (!cells->marks[cell >> 2]) {
    cells->marks[cell >> 2] = CELL_TOUCHED;
    cells->touched[cells->touched_count++] = cell >> 2;
  }
  return cells->values[cell >> 2];
}

// An integer must fit in 32 bits.
static inline Value cells_store(Value value, Value cell) {
  Cells *cells = workspace.cells;
  cells_load(cell);
  if (!(cells->marks[cell >> 2] & CELL_WRITTEN)) {
    cells->marks[cell >> 2] |= CELL_WRITTEN;
    cells->written[cells->written_count++] = cell >> 2;
  }
  return cells->values[cell >> 2] = value_is_temporary(value) ? cells_keep(value) : value;
}
