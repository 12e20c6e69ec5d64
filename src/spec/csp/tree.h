// tree.h: a CSP# model as it is written. Everything lives in the result's arena.
#pragma once

#include "spec/csp/scanner.h"

typedef enum {
  // Expressions and statements. An operator is in `text`.
  TREE_NUMBER,
  TREE_NAME,
  TREE_UNARY,
  TREE_BINARY,
  TREE_ASSIGN,
  TREE_STEP,   // x++ or x--
  TREE_INDEX,  // An array and its indices.
  TREE_CALL,   // call(f, ...)
  TREE_METHOD, // An object and the arguments.
  TREE_NEW,
  TREE_ARRAY,  // Its items may be these two:
  TREE_REPEAT, // v(n)
  TREE_RANGE,
  TREE_SET,  // A range, or a list of values.
  TREE_FOLD, // && or || over binders. Those come first, as in every tree that has them.
  TREE_BLOCK,
  TREE_BRANCH, // A condition, a statement, and perhaps another.
  TREE_WHILE,
  TREE_BINDER, // Its set.
  TREE_EVENT,  // Its parts. `sign` is "!" or "?" for a channel.
  TREE_EVENTS, // Events, each perhaps in a TREE_INDEXED.

  // Processes.
  TREE_STOP,
  TREE_SKIP,
  TREE_PREFIX,    // An event, what follows, and perhaps a program.
  TREE_REFERENCE, // Its arguments.
  TREE_GUARD,     // The four with conditions have those and their processes in turn, and perhaps
  TREE_IF,        // one more process.
  TREE_IFA,
  TREE_IFB,
  TREE_OPERATION, // Any number of processes.
  TREE_INDEXED,   // Binders and a process.
  TREE_COPIES,    // Their number and the process.
  TREE_HIDE,      // A process and events.
  TREE_ATOMIC,
  TREE_ASSERT,

  // Declarations.
  TREE_DEFINE,   // Its parameters and then its body.
  TREE_PROCESS,  // The same.
  TREE_VARIABLE, // Its sizes.
  TREE_CHANNEL,  // Its capacity, and perhaps the size of its array.
  TREE_ALPHABET,
  TREE_CLAIM, // A reference, and then what `text` needs.
} TreeKind;

typedef struct Tree Tree;
typedef VECTOR(Tree *) Trees;
typedef struct Snippet Snippet;

struct Tree {
  TreeKind kind;
  const char *text;
  Span span;
  const Word *first, *end;
  Trees parts;

  const char *sign;    // Of an event; a variable's type; `min` or `max`; a model of refinement.
  Tree *index, *guard; // Of a channel's event.
  Tree *least, *greatest, *initial; // Of a variable. Any may be NULL.
  bool is_hidden;                   // hvar
  bool expects_invalid;             // Of a claim.

  // Filled in by prepare.c.
  const Snippet *snippet; // That works out its value, or that stands for it as a whole.
  int number;             // Of a declaration, or of what a name refers to or binds.
};

static inline Tree *part_of(const Tree *tree, int index) {
  return tree->parts.items[index];
}

static inline Tree *last_part(const Tree *tree) {
  return part_of(tree, tree->parts.count - 1);
}

static inline bool tree_says(const Tree *tree, const char *text) {
  return !g_strcmp0(tree->text, text);
}
