// compute.h: lowers the expressions and programs of CSP# to the IR. Booleans are 0 and 1, except
// where a condition is asked for.
#pragma once

#include "spec/csp/design.h"

typedef struct Name Name;
struct Name {
  const char *text;
  enum { NAME_OF_PROCESS, NAME_BOUND, NAME_LOCAL, NAME_ARGUMENT } kind;
  int number;        // Its place among a process's names, its slot, or its cell.
  const Tree *tree;  // A local variable's declaration, or a macro's argument,
  const Name *scope; // which is read in this scope.
  const Name *outer;
};

typedef struct {
  Design *design;
  const Name *names;
  uint64_t *used_names;
  int depth;       // Of macros.
  bool is_program; // So that it may change variables.
  bool is_initial; // So that it may read only the variables declared before.
  bool is_measure; // Of `with min` or `max`, which looks at hidden variables in any case.
} Context;

// compute.c
const Name *compute_find(const Name *names, const char *text);
Context compute_bind(Context context, Name name);
Node *compute_add(Context context, const Tree *tree, Node node);
#define COMPUTE(context, tree, node_kind, ...) \
  compute_add(context, tree, \
              (Node){.operands = (Node *[]){__VA_ARGS__}, \
                     sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *), \
                     node_kind})
Node *compute_literal(Context context, const Tree *tree, Value value);
Node *compute_native(Context context, const Tree *tree, const Native *native, Node **operands);
Node *compute_value(Context context, const Tree *tree);
Node *compute_condition(Context context, const Tree *tree);
// A tuple of the tree's parts, or of an array's or a set's items.
Node *compute_tuple(Context context, const Tree *tree);
// "!" or "?" on a queue. A rendezvous has no direction.
const char *compute_sign(const Design *design, const Tree *event);
// An event without its values, as a key of the design's `events`.
const char *compute_shape(const char *name, bool has_index, const char *sign, int part_count);
Node *compute_event(Context context, const Tree *event);
Node *compute_events(Context context, const Tree *events);
int64_t compute_constant(Context context, const Tree *tree);
int compute_count(Context context, const Tree *tree, int least);
// Whether it is plainly a number, and not a truth.
bool compute_is_arithmetic(Context context, const Tree *tree);
// Follows names through macros and their arguments.
const Tree *compute_expand(Context *context, const Tree *tree);

// effect.c: statements are TRUE.
Node *effect_of(Context context, const Tree *statement);
Node *effect_read(Context context, const Tree *place);
Node *effect_write(Context context, const Tree *place, Node *value);
// The value of an assignment, or of x++.
Node *effect_assign(Context context, const Tree *tree);
// The cell of a datum, at the given indices.
Node *effect_cell(Context context, const Tree *place, const Datum *datum, Tree *const *indices,
                  int count);
Node *effect_initialize(Context context, const Datum *datum);

// objects.c: the built-in libraries, and the functions of channels.
Node *objects_method(Context context, const Tree *call);
// A method that changes its object has no value, and can only be a statement.
Node *objects_statement(Context context, const Tree *call);
Node *objects_function(Context context, const Tree *call);
Node *objects_new(Context context, const Tree *tree, const char *type);

// operations.c: natives by name, or NULL.
const Native *operations_find(const char *module, const char *name, int arity);
