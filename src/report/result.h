// result.h: everything that a check has to say. Engines fill it in and writers print it.
// A zeroed Result is empty. Its strings live in its arena, and one thread changes it at a time.
#pragma once

#include "base/arena.h"
#include "base/source.h"
#include "base/words.h"
#include "report/kind.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

// Each value is also the exit status.
typedef enum { VERDICT_HOLDS, VERDICT_VIOLATED, VERDICT_ERROR, VERDICT_INCOMPLETE } Verdict;

// Any part may be unknown: NULL or 0.
typedef struct {
  const char *file;
  const char *function;
  int line;
  int column;
} Place;
typedef VECTOR(Place) Places;

// Where the span begins, in the file that the user wrote.
Place place_of(Span span);

// A name, or a part of a variable such as pc[2], with its value as text.
typedef struct {
  const char *name;
  const char *value;
  const char *before;     // For a change.
  const char *difference; // What a set has gained and lost.
} Named;

// The items live in the result's arena.
typedef VECTOR(Named) NamedList;

// Something that one actor does, or waits for.
typedef struct {
  const char *actor;
  const char *action;
  Place place;
  bool is_choice;    // The run could have gone another way here.
  json_t *state;     // Of a specification, after the act. The act owns it.
  NamedList changes; // All the variables, for an initial state.
} Act;
typedef VECTOR(Act) Acts;

// What one actor printed. The bytes may be anything.
typedef struct {
  const char *actor;
  const char *bytes;
  size_t size;
} Printout;
typedef VECTOR(Printout) Printouts;

typedef struct {
  Kind kind;
  const char *message;
  Place place;
  Places stack;  // The calls in progress at `place`, innermost first.
  Acts involved; // The others that take part, or who waits for whom.
  Acts needs;    // What the system has to do, of what it may do, for this run to happen.
  Acts trace;
  int steps_left_out; // From the start of a long trace.
  Printouts output;
  Printouts error_output;

  // For specifications.
  const char *expression; // That is false, or has no value.
  Place expression_place;
  NamedList values;          // In its scope.
  bool is_stuck;             // In the last state.
  const char *failed_action; // That was being taken from the last state.
  NamedList last_state;
  int loop_start;          // The run goes back to this step, counted from 1, for ever. Or 0.
  const char *loop_action; // By which it goes back. NULL if it just stays in the last state.
} Finding;

typedef struct {
  const char *message;
  Place place;
} InputError;

typedef struct {
  const char *action;
  Place place;
  uint64_t transitions, states;
} ActionCount;

typedef struct {
  bool has_states; // The search was of a specification.
  bool is_in_liveness;
  uint64_t states, transitions, depth, queued;
  uint64_t executions;
  uint64_t blocked;
  uint64_t outputs;
  uint64_t ignored;
  uint64_t compiled;           // The functions of native code that took over from the interpreter.
  double estimated_executions; // Only for a search that was cut short.
  double seconds;
} Statistics;

// Of a CSP# model.
typedef struct {
  const char *text;
  Place place;
  enum { ASSERTION_UNDECIDED, ASSERTION_VALID, ASSERTION_INVALID } validity;
  const char *meaning; // The result in plain words.
  Statistics statistics;
  Finding run; // Its witness or counterexample, unless that is among the findings.
  int finding; // Which of those it is, counted from 1, or 0.
} Assertion;

typedef struct {
  Arena arena;
  VECTOR(Assertion) assertions;
  VECTOR(Finding) findings;
  VECTOR(InputError) errors;
  Words assumptions;
  Words notes;
  const char *reason;          // Why the search was cut short, if it was.
  const char *compiler_output; // As the compiler gave it.
  Printouts outputs;
  bool outputs_were_shown;
  Statistics statistics;
  VECTOR(ActionCount) coverage; // In the arena.
  bool shows_coverage;
} Result;

Verdict result_verdict(const Result *result);
const char *result_verdict_name(Verdict verdict);

#define PRINTS(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Returns false, so that a caller can fail in one statement.
bool result_error(Result *result, Place place, const char *format, ...) PRINTS(3);
// The first reason stands.
void result_cut_short(Result *result, const char *format, ...) PRINTS(2);
// Each of these lists a text once.
void result_assume(Result *result, const char *format, ...) PRINTS(2);
void result_note(Result *result, const char *format, ...) PRINTS(2);

// Takes over the finding's lists. Leaks come after the other findings.
void result_add_finding(Result *result, Finding finding);
void result_free_finding(Finding *finding);
void result_free(Result *result);
