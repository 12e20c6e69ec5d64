// Predicates are evaluated on 64 labels at a time, each in one bit of a word.
#include "search/liveness/alphabet.h"

#include "search/liveness/bits.h"

#include <assert.h>
#include <glib.h>

// Up to this many columns, a row is its own letter.
enum { FEW_COLUMNS = 6 };

typedef struct Gate Gate;
struct Gate {
  const Term *term;
  uint64_t values;
  const Gate *inputs[];
};

typedef struct {
  Effort *effort;
  const Graph *graph;
  const Columns *columns;
  Interner *known;
  EFFORT_LIST(Gate *) gates; // Each after its inputs.
  EFFORT_LIST(const Gate *) outputs;
} Circuit;

void alphabet_add_pairs(Effort *effort, Columns *columns, const StreettPairs *pairs) {
  VECTOR_EACH(pair, pairs) {
    EFFORT_PUSH(effort, columns, (Column){pair->stays, true});
    EFFORT_PUSH(effort, columns, (Column){pair->recurs, false});
  }
}

static const Gate *gate_of(Circuit *circuit, const Term *term) {
  void **place = interner_place(circuit->known, effort_key(term->id));
  if (*place)
    return *place;
  assert(term->is_predicate);
  assert(!term->atom || term->atom < 64 * circuit->graph->label_words);
  size_t size = sizeof(Gate) + term->count * sizeof(Gate *);
  Gate *gate = *place = arena_take(&circuit->effort->arena, size);
  gate->term = term;
  for (size_t i = 0; i < term->count; i++)
    gate->inputs[i] = gate_of(circuit, term->operands[i]);
  EFFORT_PUSH(circuit->effort, &circuit->gates, gate);
  return gate;
}

static Circuit circuit_of(Effort *effort, const Graph *graph, const Columns *columns) {
  Circuit circuit = {
      .effort = effort, .graph = graph, .columns = columns, .known = effort_interner(effort)};
  VECTOR_EACH(column, columns)
    EFFORT_PUSH(effort, &circuit.outputs, gate_of(&circuit, column->term));
  return circuit;
}

static uint64_t gate_values(const Gate *gate, const Graph *graph, size_t first, size_t count) {
  FormulaKind kind = gate->term->kind;
  if (kind == FORMULA_ATOM || kind == FORMULA_NOT) {
    uint64_t values = 0;
    for (size_t i = count; i-- > 0;)
      values = values << 1 |
               bits_has(graph->labels + (first + i) * graph->label_words, gate->term->atom);
    return kind == FORMULA_ATOM ? values : ~values;
  }
  uint64_t values = kind == FORMULA_AND || kind == FORMULA_TRUE ? UINT64_MAX : 0;
  for (size_t i = 0; i < gate->term->count; i++)
    values =
        kind == FORMULA_AND ? values & gate->inputs[i]->values : values | gate->inputs[i]->values;
  return values;
}

// Writes the rows of up to 64 labels from `first` on, and returns how many.
static size_t evaluate(const Circuit *circuit, size_t first, uint64_t *rows) {
  effort_poll(circuit->effort);
  size_t count = MIN(64, circuit->graph->label_count - first);
  size_t words = bits_words(circuit->outputs.count);
  VECTOR_EACH(gate, &circuit->gates)
    (*gate)->values = gate_values(*gate, circuit->graph, first, count);
  memset(rows, 0, count * words * sizeof *rows);
  for (size_t column = 0; column < circuit->outputs.count; column++) {
    uint64_t values = circuit->outputs.items[column]->values;
    if (circuit->columns->items[column].is_negated)
      values = ~values;
    for (size_t i = 0; values && i < count; i++, values >>= 1)
      rows[i * words + column / 64] |= (values & 1) << (column % 64);
  }
  return count;
}

uint64_t *alphabet_rows(Effort *effort, const Graph *graph, const Columns *columns) {
  Circuit circuit = circuit_of(effort, graph, columns);
  uint64_t *rows = effort_zeroed(effort, graph->label_count * bits_size(columns->count));
  for (size_t first = 0; first < graph->label_count; first += 64)
    evaluate(&circuit, first, rows + first * bits_words(columns->count));
  return rows;
}

static uint32_t add_letter(Effort *effort, Alphabet *alphabet, const uint64_t *row) {
  for (size_t i = 0; i < alphabet->words; i++)
    EFFORT_PUSH(effort, &alphabet->rows, row[i]);
  return alphabet->letter_count++;
}

static uint32_t find_letter(Effort *effort, Alphabet *alphabet, Interner *known,
                            const uint64_t *row) {
  void **place = interner_place(known, hash_digest(row, alphabet->words * sizeof *row, 0));
  if (!*place)
    *place = GSIZE_TO_POINTER((size_t)add_letter(effort, alphabet, row) + 1);
  return GPOINTER_TO_SIZE(*place) - 1;
}

Alphabet alphabet_new(Effort *effort, const Graph *graph, const Columns *columns) {
  assert(columns->count > 0);
  Circuit circuit = circuit_of(effort, graph, columns);
  Alphabet alphabet = {.letters = effort_zeroed(effort, graph->label_count * sizeof(uint32_t)),
                       .words = bits_words(columns->count)};
  bool has_few = columns->count <= FEW_COLUMNS;
  for (uint64_t row = 0; has_few && row >> columns->count == 0; row++)
    add_letter(effort, &alphabet, &row);
  Interner *known = effort_interner(effort);
  uint64_t *rows = ARENA_NEW(&effort->arena, uint64_t, 64 * alphabet.words);
  for (size_t first = 0; first < graph->label_count; first += 64) {
    size_t count = evaluate(&circuit, first, rows);
    for (size_t i = 0; i < count; i++)
      alphabet.letters[first + i] =
          has_few ? rows[i] : find_letter(effort, &alphabet, known, rows + i * alphabet.words);
  }
  return alphabet;
}
