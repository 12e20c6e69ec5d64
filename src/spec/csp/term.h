// term.h: what a process has become, as an interned tuple: its kind and then its parts. Constants
// are put in, so that processes that will do the same are the same value.
#pragma once

#include "spec/csp/design.h"

// A closure is a tuple too: the number of a snippet and the values of its names, or -1 and a value.
typedef enum {
  TERM_STOP,
  TERM_SKIP,
  TERM_PREFIX,  // The closures of an event and of a program (or 0), and what follows.
  TERM_SEND,    // The same, and the number of the channel.
  TERM_RECEIVE, // A closure.
  TERM_GUARD,   // This and the next three have conditions and terms in turn, and perhaps one more.
  TERM_IF,
  TERM_IFA,
  TERM_IFB,
  TERM_ASSERT,
  TERM_DEFERRED, // The closure of a process that depends on the state.
  TERM_CHOICE,
  TERM_EXTERNAL,
  TERM_INTERNAL,
  TERM_LEAF, // The cell that holds a term.
  // In these, some parts are already running.
  TERM_CALL, // The number of a definition, and the closure of its arguments.
  TERM_SEQUENCE,
  TERM_INTERRUPT,
  TERM_ATOMIC,
  TERM_HIDE,       // A term and a set of event numbers.
  TERM_INTERLEAVE, // This and the next two have any number of terms after their first part.
  TERM_COPIES,     // Its terms are in order, so that it is a multiset.
  TERM_PARALLEL,   // Its first part gives each shared event's number the places of its owners.
} TermKind;
enum { TERM_FIRST_MEMBER = 2, TERM_CACHE_BITS = 14 };

// One thread's means to make terms.
typedef struct {
  const Design *design;
  int depth;
  const Tree *place;    // The last thing that was evaluated.
  const Tree *unfolded; // The last definition that was.
  struct {
    Value first, second, result;
  } cache[1 << TERM_CACHE_BITS];
} Maker;

static inline TermKind term_kind(Value term) {
  return value_items(term)[0] >> 2;
}

static inline Value term_part(Value term, uint32_t index) {
  return value_items(term)[index];
}

static inline uint32_t term_size(Value term) {
  return value_object(term)->count;
}

Value term_new(TermKind kind, uint32_t count, const Value *parts);
#define TERM(kind, ...) \
  term_new(kind, sizeof((Value[]){__VA_ARGS__}) / sizeof(Value), (Value[]){__VA_ARGS__})

// The term with another part, in normal form.
Value term_with(Value term, uint32_t index, Value part);

static inline bool closure_is_constant(Value closure) {
  return term_part(closure, 0) == integer_value(-1);
}

// Puts the values of its names into their places among `names`.
const Snippet *closure_open(const Maker *maker, Value closure, Value *names);
Value closure_evaluate(Maker *maker, Value closure);
Value snippet_evaluate(Maker *maker, const Snippet *snippet, const Value *names);

// `names` has room for DESIGN_MOST_NAMES, and those that are not yet bound may be overwritten.
Value term_make(Maker *maker, const Tree *tree, Value *names);
// Makes an indexed process or a hiding by the current state.
Value term_make_now(Maker *maker, const Tree *tree, Value *names);
// The body of a call, for these arguments.
Value term_unfold(Maker *maker, Value call, Value arguments);
// Unfolds the calls with constant arguments that are about to run.
Value term_settle(Maker *maker, Value term);

// Counts a level of unfolding that no event guards. The caller puts `depth` back.
void term_descend(Maker *maker);

// Returns where the result for the pair is kept, which holds VALUE_NONE if it is not known. It is
// valid until the next call.
Value *term_cached(Maker *maker, Value first, Value second);

static inline Value event_number(Value interned_event) {
  return integer_value(interned_event >> 2);
}

// alphabet.c: the first part that a TERM_PARALLEL needs.
Value alphabet_owners(Maker *maker, Value parallel);
