// protocol.h: what the checker says to a process of a threaded program, and what it hears back.
//
// The search itself runs inside that process. The checker hands it work, and collects its counts,
// outputs and findings. To confirm a finding, another process follows a script, and tells its
// story.
#pragma once

#include "program/runtime/wire.h"
#include "program/threads/options.h"

typedef enum {
  RECORD_HELLO = RECORD_FIRST_OF_ENGINE, // Answer: a Briefing, and the script.
  RECORD_TALLY,      // Body: Tally. Answer: an Instruction, and a path if the process is idle.
  RECORD_SHARE,      // Data: a path that the process gives away.
  RECORD_NEW_RUN,    // The files go back to how they were when the first thread started.
  RECORD_RUN_OUTPUT, // Body: its hash. Data: the output of a complete execution.
  RECORD_WITNESS,    // Data: the Choices that lead to the next problem.
  RECORD_PROBLEM,    // Body: Problem. Data: its words.
  RECORD_LINE,       // Body: Line. Data: its words. A part of the next problem's story.
} ThreadRecordKind;

typedef struct {
  ThreadOptions options;
  int max_steps;
  bool follows_script;
} Briefing;

typedef struct {
  uint64_t executions;
  uint64_t blocked;
  double done_weight;
  int64_t is_idle;
} Tally;

typedef enum { INSTRUCTION_GO_ON, INSTRUCTION_SHARE } Instruction;

// In words, these two characters stand for what only the checker can name.
#define THE_SUBJECT "\1"
#define THE_OTHER_PLACE "\2"

typedef enum { SUBJECT_NONE, SUBJECT_STATIC, SUBJECT_HEAP, SUBJECT_STACK } SubjectKind;

// Some memory.
typedef struct {
  SubjectKind kind;
  int thread;       // Whose stack it is on.
  uint64_t address; // Of a static's module, or of the call that allocated a block.
  uint64_t offset;  // In the module or the block.
} Subject;

typedef struct {
  Severity severity;
  Kind kind;
  Subject subject;
  int needs_weak_memory;
  int wants_patience; // It rests on a loop whose state changes, and that may yet give up.
} Problem;

// The rival made the other access of a race. The words of LINE_LEFT_OUT are a number of steps.
typedef enum {
  LINE_STEP,
  LINE_CHOICE,
  LINE_INVOLVED,
  LINE_CULPRIT,
  LINE_RIVAL,
  LINE_LEFT_OUT
} LineRole;

typedef struct {
  LineRole role;
  int thread;
  Subject subject;
  uint64_t other_frames[WIRE_SITE_DEPTH];
} Line;
