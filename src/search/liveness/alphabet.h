// alphabet.h: the values of predicates on each label of a graph.
#pragma once

#include "search/liveness/cases.h"

typedef struct {
  const Term *term;
  bool is_negated;
} Column;

typedef EFFORT_LIST(Column) Columns;

// Labels that agree on all the columns are one letter.
typedef struct {
  uint32_t *letters; // By label.
  uint32_t letter_count;
  size_t words;
  EFFORT_LIST(uint64_t) rows; // For each letter, `words` words with a bit for each true column.
} Alphabet;

// Two columns for each pair, so that a row holds marks.
void alphabet_add_pairs(Effort *effort, Columns *columns, const StreettPairs *pairs);

// A row for each label.
uint64_t *alphabet_rows(Effort *effort, const Graph *graph, const Columns *columns);

Alphabet alphabet_new(Effort *effort, const Graph *graph, const Columns *columns);
