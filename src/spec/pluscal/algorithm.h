// algorithm.h: the tree of a PlusCal algorithm. It lives in an arena, its lists are linked through
// `next`, and its names are interned, so equal names are one pointer.
#pragma once

#include "spec/pluscal/phrase.h"

// Of statements, where an `elsif` and each name of a `with` count as a level, and of macro calls.
enum { ALGORITHM_DEEPEST_NESTING = 500 };

typedef enum { STRENGTH_NONE, STRENGTH_WEAK, STRENGTH_STRONG } Strength;

typedef struct Label Label;
struct Label {
  const char *name;
  Span span;
  char sign;   // The `+` or `-` after the colon, if any.
  Label *next; // In its routine.
};

typedef struct Assignment Assignment;
struct Assignment {
  const char *name;
  Span span;
  const Variable *variable;
  Phrase *path; // As in `[i].field`. It may be NULL.
  Phrase *value;
  Assignment *next;
};

typedef struct Statement Statement;
typedef struct Routine Routine;

typedef struct Branch Branch;
struct Branch {
  Statement *first;
  Branch *next;
};

typedef enum {
  STATEMENT_ASSIGN,
  STATEMENT_AWAIT,
  STATEMENT_PRINT,
  STATEMENT_ASSERT,
  STATEMENT_SKIP,
  STATEMENT_IF, // Always with two branches.
  STATEMENT_EITHER,
  STATEMENT_WITH,
  STATEMENT_WHILE,
  STATEMENT_GOTO,
  STATEMENT_CALL,
  STATEMENT_RETURN,
} StatementKind;

struct Statement {
  StatementKind kind;
  Token start;
  const Token *macro_call; // The outermost one that this statement came from.
  Label *label;
  bool holds_label; // Somewhere in its branches.
  Phrase *phrases;  // A condition, a value, or the arguments of a call.
  Assignment *assignments;
  Branch *branches;
  Token name;        // What `with` binds, or what `call` calls.
  bool is_member;    // `with` has `\in`, not `=`.
  bool is_tail_call; // A `return` comes right after the call.
  Token target;      // Of a `goto`, also one that comes right after a call.
  const Routine *callee;
  Statement *next;
};

// What happens from one label to the next. It has no loops or jumps, only assignments to `pc`.
typedef struct Stride Stride;
struct Stride {
  const Label *label;
  Statement *first;
  Stride *next;
};

typedef struct Callee Callee;
struct Callee {
  const char *name;
  const Routine *routine;
  Callee *next;
};

typedef enum { ROUTINE_PROCEDURE, ROUTINE_PROCESS, ROUTINE_MAIN } RoutineKind;

struct Routine {
  RoutineKind kind;
  int index;
  const char *name; // Empty for the main body.
  Span span;
  Phrase *identity; // Of a process, or of each one in a set.
  bool is_set;
  Strength fairness;
  Variable *parameters, *variables;
  Statement *body;
  const Label *entry;
  Label *labels;   // In the order of the text.
  Callee *callees; // Those that its own text calls, in that order.
  Stride *strides;
  Routine *next;
};

typedef struct {
  Span span;
  bool is_fair;
  bool has_processes, has_procedures, has_labels, has_signs, has_default_value;
  bool has_goto, has_goto_done;
  Variable *globals;
  Phrase *definitions;
  Routine *routines; // The procedures come first.
  int routine_count;

  bool omits_pc;   // Every process is one endless step.
  bool never_ends; // Some process is an endless loop.
  Variable *pc, *stack;
  Variable **variables; // By index.
  int variable_count;
  int shared_count; // These come first, and are the ones that `define` can see.
} Algorithm;
