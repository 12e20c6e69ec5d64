// run.h: one run of all ranks, made from their history trees.
//
// A run is as permissive as MPI allows: standard sends are buffered, and a rank leaves a collective
// as soon as it has its data. Every stricter behaviour is a prefix of such a run, and cut.h finds
// those that deadlock (Böhm, Meca and Jančar, "State-space reduction of non-deterministically
// synchronizing systems applicable to deadlock detection in MPI", FM 2016).
#pragma once

#include "program/explore/files.h"
#include "program/explore/team.h"
#include "program/explore/trail.h"
#include "program/mpi/check.h"
#include "program/mpi/protocol.h"

#include <mpi.h>

enum { NEVER = INT_MAX };

// A rank's arrival at one of its steps. Ranks are world ranks, unless a comment says otherwise.
typedef struct {
  int rank;
  int step;
} Moment;
typedef VECTOR(Moment) Moments;

typedef struct Meeting Meeting;
typedef struct Streak Streak;
typedef struct Problem Problem;
typedef struct FileRaces FileRaces;

typedef struct {
  int size;
  const int *members;
  Meeting *first_meeting;
  const char *name; // For reports. NULL for MPI_COMM_WORLD.
} Communicator;

typedef struct {
  Communicator *communicator;
  int own_rank; // In the communicator.
  Meeting *last_meeting;
} Membership;

typedef struct {
  const Communicator *communicator;
  int peer; // Or MPI_ANY_SOURCE or MPI_PROC_NULL.
  int tag;
} Address;

// When a wait for a transfer returns.
typedef enum { RETURNS_AT_MATCH, RETURNS_AT_ONCE, RETURNS_EITHER_WAY } Return;

// A send or a receive.
typedef struct Transfer Transfer;
struct Transfer {
  Moment post;
  Address address;
  const Event *event;
  int own_rank; // In the communicator.
  Return returns;
  bool is_send;
  bool is_chosen; // A receive whose match is a choice.
  bool was_cancelled;
  Transfer *partner;
  Transfer *previous, *next; // In its queue, until it is resolved.
  int post_time;
  int resolve_time; // When it was matched or cancelled.
  int cancel_step;
  int seen_step; // The first step at which its rank knows that it is done.
};
typedef VECTOR(Transfer *) Transfers;

typedef struct {
  Transfer *first, *last;
} Queue;

// What is unresolved between one sender and one receiver.
typedef struct {
  Queue messages;
  Queue receives;
} Channel;

// One way to decide a choice. Its position and value are saved in traces.
enum { OPTION_CANCEL = -1, OPTION_GIVE_UP = -2, OPTION_NO_MORE = -3 };
typedef struct {
  int position;      // Which poll of a streak succeeds, or in how much haste all fail.
  int value;         // A sender, an index in a list of requests, or one of the above.
  Transfer *subject; // The message or the request.
} Option;

typedef struct {
  const Option *items;
  int count;
} Options;

typedef struct {
  Moment point; // The step that posts a receive or a cancelled send, or else the step that waits.
  const Streak *streak;
  Options offered;
  int level; // In the trail, or -1.
  int time;
  int first_index; // Which requests MPI_Waitsome could still add.
  int position;    // Set only while MPI_Waitsome adds requests.
} Decision;

// A call or a part of one, which other ranks can notice or which may block.
typedef struct {
  const Event *event;
  union {
    Transfer *transfer; // Posted, cancelled, abandoned, or found by a probe.
    Meeting *meeting;
    const char *path;
  };
  const Event *first_poll;
  Streak *streak;     // If its outcome is a choice.
  Transfer **awaited; // What it completed, or for MPI_Buffer_detach what it may wait for.
  int awaited_count;
  int need_count;
  const Moment *needs; // What must have happened for it to end as it did.
  bool needs_everyone; // In its meeting.
  bool was_choice;
  bool gave_up;
  int level;      // Of its latest decision.
  Options asleep; // Other runs cover these.
} Step;

typedef struct {
  int step;
  const Event *event;
} EventInStep;

typedef struct {
  uint64_t key;
  int count;
} Refusal;

typedef enum { RANK_QUEUED, RANK_BLOCKED, RANK_FINISHED, RANK_FAILED } RankState;

typedef struct {
  int index;
  RankState state;
  Node *node;
  int cursor;    // The node's next event.
  int completed; // Steps. One more may have been entered.
  int scanned;   // How much of what the current step waits for is known to be there.
  int last_turn; // When it was last let through a step that nothing else could follow.
  VECTOR(Step) steps;
  VECTOR(Membership) memberships;
  VECTOR(const Blob *) signatures;
  VECTOR(const Event *) pieces;
  VECTOR(EventInStep) printed;
  VECTOR(EventInStep) failures; // Of polls.
  Transfers transfers;
  Transfers arrivals; // Messages to it.
  Transfers abandoned;
  Transfers buffered; // Since the buffer was attached.
  int buffered_free;  // So many of them are known to have left the buffer.
  int64_t buffered_size;
  Transfers unseen;  // Chosen receives that are matched, although it does not know yet.
  Channel *channels; // By sender.
  Queue chosen_receives;
  int waiting_messages;
  VECTOR(int) picked; // By MPI_Waitsome so far.
  int picked_position;
  VECTOR(Refusal) refusals;
  VECTOR(const int *) clocks;
} Rank;

typedef enum { HALT_NONE, HALT_AT_PROBLEM, HALT_AT_LIMIT, HALT_UNFAIR, HALT_CALLED_OFF } Halt;

typedef struct {
  // These last from run to run.
  Exploration *exploration;
  const MpiOptions *options;
  const Words *lessons;
  bool expects_cancels;
  Team *team;
  History *history;
  Files *files;
  FileRaces *file_races;
  int size;
  Rank *ranks;
  int *queue;

  Trail *trail; // Makes the choices, unless there is a script.
  const Witness *script;
  Arena arena;
  Halt halt;
  int queue_start, queue_count;
  Moments log; // The completed steps, in order.
  int logged_in_clocks;
  int time;
  VECTOR(Decision) decisions;
  Witness witness;
  VECTOR(Problem) problems;
  Interner communicators;
  int named_communicators;
  VECTOR(Meeting *) meetings;
  Communicator *finalizers;
  Transfers cancelled_sends;
  bool has_sleepers;   // At the end: some choice is waiting for an option that never came.
  int unfair_failures; // Of polls, while some choice waits.
  int sampled_refusals;
  bool is_sampling; // The rest of the run is one sample, with no branches.
  bool has_polled;

  // Scratch.
  VECTOR(Part) parts;
  Moments needs;
  VECTOR(Option) offers;
} Run;

#define EACH_RANK(rank, run) \
  for (Rank *rank = (run)->ranks; (rank) < (run)->ranks + (run)->size; (rank)++)

typedef enum { CARE_LEAST, CARE_FOR_STACKS, CARE_FOR_STACKS_AND_LOOPS } Care;

Run *run_new(Exploration *exploration, const MpiOptions *options, const Words *lessons, Care care);
void run_free(Run *run);

// Give one of the two.
void run_execute(Run *run, Trail *trail, const Witness *script);

bool run_is_finished(const Run *run);

static inline Step *run_step(const Run *run, Moment moment) {
  return &run->ranks[moment.rank].steps.items[moment.step];
}

static inline Moment run_now(const Rank *rank) {
  return (Moment){rank->index, rank->completed};
}

static inline Step *run_current_step(const Rank *rank) {
  return &rank->steps.items[rank->completed];
}

// For the files that carry out steps.

Address run_address(const Rank *rank, Envelope envelope);
// Has a blocked rank try its step again.
void run_wake(Run *run, int rank);
// Completes the rank's step, with the needs gathered in `run->needs`.
void run_complete(Run *run, Rank *rank);
// The same, and follows the answer gathered in `run->parts`.
void run_answer(Run *run, Rank *rank);
// Returns false for an event that is a step.
bool run_take_aside(Run *run, Rank *rank, const Event *event);
bool run_is_aside(const Event *event);
void run_learn(Run *run, const char *lesson);

#define LESSON_CANCELS "cancels"
#define LESSON_PATIENCE "patience"
