#include "program/threads/inside/printed.h"

#include "base/vector.h"
#include "program/runtime/control.h"
#include "program/runtime/link.h"
#include "program/runtime/output.h"
#include "program/threads/protocol.h"

#include <unistd.h>

enum { REMEMBERED = 4096 };

typedef struct {
  VECTOR(char) bytes;
  int frozen;
} Stream;

typedef struct {
  Stream streams[STDERR_FILENO + 1];
  uint64_t told[REMEMBERED];
} Printed;

static Printed *self(void) {
  static Printed *printed;
  return printed ? printed : (printed = control_allocate(sizeof *printed));
}

void printed_add(int stream, const void *bytes, size_t size) {
  Stream *kept = &self()->streams[stream];
  VECTOR_RESERVE(&kept->bytes, kept->bytes.count + (int)size);
  memcpy(kept->bytes.items + kept->bytes.count, bytes, size);
  kept->bytes.count += (int)size;
}

void printed_freeze(void) {
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
    self()->streams[stream].frozen = self()->streams[stream].bytes.count;
}

void printed_reset(void) {
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
    self()->streams[stream].bytes.count = self()->streams[stream].frozen;
}

void printed_count(void) {
  output_drain();
  const Stream *output = &self()->streams[STDOUT_FILENO];
  uint64_t hash = hash_bytes(output->bytes.items, output->bytes.count, output_lost_hash());
  if (self()->told[hash % REMEMBERED] == hash)
    return;
  self()->told[hash % REMEMBERED] = hash;
  link_emit(
      &(Record){RECORD_RUN_OUTPUT, RECORD_BODY(hash), output->bytes.items, output->bytes.count});
}

void printed_tell(void) {
  output_drain();
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
    const Stream *kept = &self()->streams[stream];
    if (kept->bytes.count)
      link_emit(
          &(Record){RECORD_OUTPUT, RECORD_BODY(stream), kept->bytes.items, kept->bytes.count});
  }
}
