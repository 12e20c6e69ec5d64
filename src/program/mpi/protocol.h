// protocol.h: the records that a rank writes, and the answers that it gets.
//
// A rank numbers its communicators, its signatures and its sends and receives ("transfers") in the
// order in which it makes them. Ranks in records are ranks of the record's communicator. Every
// record of a call begins with that Call.
#pragma once

#include "program/mpi/call.h"
#include "program/runtime/wire.h"

typedef enum {
  RECORD_COMMUNICATOR = RECORD_FIRST_OF_ENGINE, // Body: NewCommunicator. Data: world ranks.
  RECORD_SIGNATURE,                             // Data: the SignatureRuns of the next signature.
  RECORD_PIECE,      // Body: Piece. Data: what the next collective gives.
  RECORD_SEND,       // Body: Post. Data: the message.
  RECORD_RECEIVE,    // Body: Post.
  RECORD_WAIT,       // Body: Wait. Data: transfer numbers. Answer: a Completion for each one done.
  RECORD_PROBE,      // Body: Probe. Answer: source, tag and size.
  RECORD_SPIN,       // Ends failed polls that show no sign of ending. Data: the keys of their loop.
  RECORD_CANCEL,     // Body: Mention.
  RECORD_ABANDON,    // Body: Mention, of a transfer whose request was freed.
  RECORD_COLLECT,    // Answer: a Completion, by number, for each abandoned one known to be done.
  RECORD_DETACH,     // Waits until the buffer of buffered sends is free.
  RECORD_COLLECTIVE, // Body: Collective. Data: Takes. Answer: the pieces that are not empty.
} MpiRecordKind;

enum { WORLD = 0, SELF = 1, EVERYONE = -1, NO_ROOT = -1, USER_OPERATION = 1, CANCELLED = -9 };

typedef struct {
  uint64_t context; // The same in all its members, and in no other communicator.
  int64_t own_rank;
} NewCommunicator;

// A signature is a basic type, or a list of runs that repeats.
enum { FIRST_MIXED_SIGNATURE = 256 };
typedef struct {
  int64_t basic;
  int64_t count;
} SignatureRun;

typedef struct {
  int64_t signature;
  int64_t size; // In bytes.
} Shape;

typedef enum { SEND_STANDARD, SEND_SYNCHRONOUS, SEND_BUFFERED, SEND_READY } SendMode;

typedef struct {
  int communicator;
  int peer;
  int tag;
} Envelope;

typedef struct {
  Call call;
  Envelope envelope;
  Shape shape;
  SendMode mode;
  int returns_errors;
  int64_t attached_size; // Of the buffer for buffered sends.
} Post;

// A poll fails when its answer is empty. Otherwise the answer's first part says what happens.
enum { POLL_SUCCEEDS, POLL_FAILS_IN_HASTE };
enum { POLL_OUTCOME, POLL_NANOSECONDS }; // In haste, the clock jumps now and speeds up from now on.

typedef struct {
  Call call;
  int is_slow; // It was cut off by time, after too few turns to call it endless.
  int64_t has_read_clock;
} Spin;

typedef struct {
  uint64_t key; // Equal for polls that ask the same thing at the same place.
  int64_t turn; // 1 for the first poll with this key among failures in a row. 0 if not a poll.
} Poll;

typedef enum { WAIT_ALL, WAIT_ANY, WAIT_SOME } WaitMode;

typedef struct {
  Call call;
  WaitMode mode;
  Poll poll;
  int is_answered;   // Waiting only for sends tells a rank nothing, so it runs ahead.
  int ends_the_call; // The rest of a blocking send or receive.
} Wait;

// The values of an answer's part. Its data is the message.
enum { COMPLETION_INDEX, COMPLETION_SOURCE, COMPLETION_TAG };
enum { PROBED_SOURCE, PROBED_TAG, PROBED_SIZE };

typedef struct {
  Call call;
  Envelope envelope;
  Poll poll;
} Probe;

typedef struct {
  Call call;
  int transfer;
} Mention;

typedef struct {
  int64_t to; // A rank, or EVERYONE.
  int64_t signature;
} Piece;

// One piece of this shape from each of these ranks.
typedef struct {
  int first;
  int count;
  Shape shape;
} Take;

typedef struct {
  Call call;
  int communicator;
  int root;
  int operation; // 0, USER_OPERATION, or a predefined one. Then the answer is one reduced piece.
  int datatype;  // Of a predefined operation.
  int is_barrier;
  uint64_t agreement; // A hash of the other arguments that all ranks must give alike.
} Collective;
