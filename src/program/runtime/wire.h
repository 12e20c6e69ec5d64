// wire.h: what the checker and one process of the program say to each other, in shared memory.
//
// The process writes records until it needs an answer; those records are one segment. Given the
// same answers it must write the same segments, so the checker can rewind it and send a whole
// history of answers at once. The process then keeps quiet about the segments that are known, and
// only compares their hashes.
#pragma once

#include "base/hash.h"
#include "report/kind.h"

#include <stdatomic.h>

enum {
  WIRE_DESCRIPTOR = 3,
  WIRE_BUFFER_SIZE = 256 << 10, // Longer streams pass in pieces.
  WIRE_SITE_DEPTH = 24,
  WIRE_OUTPUT_LIMIT = 4 << 20, // Of one process in one run. Past it, output is only hashed.
};

typedef enum { TURN_OF_PROGRAM, TURN_OF_CHECKER } Turn;
typedef enum { ORDER_GO_ON, ORDER_REWIND } Order;
typedef enum { YIELD_SEGMENT_ENDED, YIELD_RECORDS_FULL, YIELD_ANSWERS_EMPTY } Yield;

// Fixed for the life of a process.
typedef struct {
  int actor; // Which of the program's processes this is.
  int actor_count;
  int processors;
  int failed_polls;
  int poll_turns;
  bool records_stacks;
  bool is_patient;       // With every polling loop, and not only the first at each place.
  bool keeps_deep_stack; // A rewind is quicker if it clears only the top of the unused stack.
} Settings;

typedef struct {
  _Atomic uint32_t turn;     // A futex. Whoever has the turn owns all that follows `progress`.
  _Atomic uint32_t progress; // Counts calls, so that the checker can tell slow from stuck.
  Order order;
  Yield yield;
  uint32_t quiet_segments;
  uint32_t records_size;
  uint32_t answers_size;
  Settings settings;
  char records[WIRE_BUFFER_SIZE];
  char answers[WIRE_BUFFER_SIZE];
} Wire;

// Followed by its frames, its body and its data.
typedef struct {
  uint16_t kind;
  uint16_t frame_count;
  uint32_t body_size;
  uint64_t data_size;
  uint64_t state; // A hash of the process's whole state, where the record asks for one.
  Digest digest;  // Of the data.
} RecordHeader;

// Followed by its parts.
typedef struct {
  uint64_t segment_hash; // Of the segment that this answers.
  uint64_t part_count;
} AnswerHeader;

// Followed by `size` bytes.
typedef struct {
  int64_t values[3];
  uint64_t size;
} PartHeader;

static inline uint64_t wire_add_to_hash(uint64_t segment_hash, const RecordHeader *header,
                                        const void *body) {
  return hash_bytes(body, header->body_size, segment_hash + header->digest.low64 + header->kind);
}

typedef enum {
  RECORD_OUTPUT,  // Body: the stream's number. Data: the bytes.
  RECORD_TROUBLE, // Body: Trouble. Data: words that follow the actor's name.
  RECORD_FILE,    // Body: FileRequest. Answered.
  RECORD_EXIT,    // Body: Exit.
  RECORD_PAUSE,   // Ends a long segment. Its answer is empty.
  RECORD_FIRST_OF_ENGINE,
} RecordKind;

typedef enum {
  TROUBLE_FINDING,
  TROUBLE_UNSUPPORTED, // The check is an error.
  TROUBLE_LIMIT,       // The search stops, incomplete.
  TROUBLE_CAVEAT,      // The search goes on, but is incomplete.
  TROUBLE_ASSUMPTION,  // The verdict rests on these words.
} Severity;

typedef struct {
  Severity severity;
  Kind kind;
  int is_fatal;
} Trouble;

typedef struct {
  int64_t status;
  uint64_t lost_output_hash;
} Exit;

// The data is an absolute path, two for FILE_RENAME, or the bytes of a FILE_WRITE. The answer's
// values are a result or minus an errno, a FileType and a size. FILE_WRITE has no answer.
typedef enum {
  FILE_OPEN, // Answer's data: the path of the user's file, if this run has not changed it.
  FILE_STAT, // The same. With no path, it asks about `handle`.
  FILE_READ, // Answer's data: the bytes, unless the type is FILE_UNCHANGED.
  FILE_LIST, // Answer's data: the names, each ended by a zero.
  FILE_READ_INPUT,
  FILE_WRITE,
  FILE_TRUNCATE,
  FILE_MAKE_FOLDER,
  FILE_REMOVE,
  FILE_RENAME,
} FileOperation;

typedef enum { FILE_UNCHANGED, FILE_PRIVATE, FILE_PRIVATE_FOLDER } FileType;

typedef struct {
  FileOperation operation;
  int flags;      // As the system call has them.
  int64_t handle; // Counts the process's successful opens.
  int64_t offset;
  int64_t length;
} FileRequest;
