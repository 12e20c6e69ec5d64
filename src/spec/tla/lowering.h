// lowering.h: turns resolved TLA+ into the IR.
//
// An operator is expanded where it is used, with its arguments as lazy nodes, which settles primes,
// higher-order operators and INSTANCE once and for all. Only recursion makes a function.
#pragma once

#include "report/result.h"
#include "spec/ir/code.h"
#include "spec/tla/syntax.h"

typedef struct Environment Environment;
typedef struct Argument Argument;
typedef struct Lowering Lowering;

// Where in the text a node comes from.
typedef struct {
  Lowering *lowering;
  const Expression *expression;
  const Environment *environment;
} Site;

typedef struct {
  const Symbol *variable;
  const Environment *frame; // NULL for a variable of the specification itself.
  int slot;
} Cell;

typedef struct {
  SlotKind kind;
  bool is_initial;          // Its variables are written without primes.
  const Environment *frame; // For ENABLED: the variables of this instance are free in it.
  VECTOR(Cell) cells;
} Bank;

// What a variable means without a prime, and with one.
typedef struct {
  Bank *now, *next;
} Tense;

// What the text that was lowered speaks of, even where that comes to a constant.
typedef enum { MENTIONS_VARIABLE = 1, MENTIONS_PRIME = 2 } Mention;

// An argument in one tense.
typedef struct {
  Tense tense;
  Node *node;
  int uses;
  unsigned mentions;
} Variant;

// The lazy nodes of one expansion of an operator or a LET.
typedef struct {
  Tense tense;
  int loop_depth;
  VECTOR(Variant *) variants;
} Let;

typedef struct Specialization Specialization;

// Whatever a name stands for: an argument, a definition, a substitution or a bound value.
struct Argument {
  const Expression *expression;
  const Environment *environment;
  const Symbol *definition;
  Let *let; // NULL if it is the same wherever it is used.
  VECTOR(Variant *) variants;
  Node *shown;    // In the report of a failure.
  bool is_direct; // It is used just once in each tense, so it needs no lazy node.
  Node *(*make)(Site, const Argument *); // In place of lowering the expression.
  Function *function;                    // Whose memo it is.

  Node *value, *primed_value; // If it is in a slot.
  Symbol *parameter;          // Of a function, which was called in this tense.
  Tense tense;

  VECTOR(Specialization *) specializations;
  const Environment *frame; // Of an instance with no parameters, or that a substitution is for.
};

// A chain of names. A link with no symbol begins the frame of a module's instance.
struct Environment {
  const Symbol *symbol;
  Argument *argument;
  const Environment *outer, *frame;
  const Local *locals;
  Let *let; // Of a frame.
};

struct Lowering {
  Result *result;
  Arena *arena;
  Code *code;
  const Environment *root;
  Symbols variables;
  GHashTable *definitions, *literals;
  Bank current, next, initial;
  Tense tense;
  int loop_depth, function_depth, replacement_depth;
  unsigned mentions;
  bool must_start_again; // It has learnt how a parameter is used.
};

// A name, followed through instances, parameters and the configuration's replacements.
typedef struct {
  Symbol *symbol;
  const Environment *environment; // Where its body is to be read.
  Argument *argument;
} Meaning;

// lowering.c
void lowering_open(Lowering *lowering, Result *result, const Module *root);
void lowering_close(Lowering *lowering);
Node *lowering_add(Site site, Node node);
#define MAKE(site, node_kind, ...) \
  lowering_add(site, (Node){.operands = (Node *[]){__VA_ARGS__}, \
                            sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *), \
                            node_kind})
Node *lowering_literal(Site site, Value value);
Node *lowering_fail(Site site, FailureKind kind, const char *message);
const Environment *lowering_bind(Lowering *lowering, const Environment *outer, const Symbol *symbol,
                                 Argument *argument);
Argument *lowering_new_argument(Lowering *lowering, Argument argument);
// A name for the value in a slot.
Argument *lowering_bound(Site site, int slot, const char *name);
Let *lowering_open_let(Lowering *lowering);
Node *lowering_close_let(Site site, Let *let, Node *body);
Node *lowering_force(Site site, Argument *argument);

// lower_expression.c
Node *lower(Site site);
Node *lower_operand(Site site, int index);
// These take all the site's binders as one value, which is a tuple if there are several.
Node *lower_domain(Site site);
const Environment *lower_pattern(Site site, Node *value);

// lower_name.c
Node *lower_name(Site site);
Node *lower_part(Site site);
Meaning lower_meaning(Site site, Let *let);
Meaning lower_operator(Lowering *lowering, const Argument *argument, Let *let);
Node *lower_application(Site site, Meaning meaning, Argument **arguments, Let *let);

// lower_recursion.c
Node *lower_call(Site site, Meaning meaning, Argument **arguments, Let *let);
Node *lower_parameter(Site site, const Argument *argument);
Node *lower_recursive_function(Site site, Meaning meaning);

// lower_builtin.c: returns NULL if the symbol is an ordinary definition.
Node *lower_builtin(Site site, const Symbol *symbol, Argument **arguments);

// lower_action.c
Node *lower_variable(Site site, Meaning meaning);
Node *lower_primed(Site site, Argument *argument);
Node *lower_unchanged(Site site, Argument *argument);
Node *lower_enabled(Site site, Argument *action);
Node *lower_composition(Site site, Argument *first, Argument *second);
Node *lower_subscripted(Site site);

static inline Site site_at(Site site, const Expression *expression) {
  site.expression = expression;
  return site;
}

static inline Site site_in(Site site, const Environment *environment) {
  site.environment = environment;
  return site;
}
