#include "program/runtime/link.h"

#include "program/runtime/control.h"
#include "program/runtime/processor.h"
#include "program/runtime/snapshot.h"
#include "program/runtime/trouble.h"

#include <linux/futex.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>

// A process may run past calls that could block, but not so far that it starves the others.
enum { MOST_CALLS_AHEAD = 512 };

typedef struct {
  Wire *wire;
  volatile bool is_busy;
  uint32_t quiet_segments;
  uint64_t segment_hash;
  int calls_ahead;
  size_t answers_read;
  uint64_t parts_left;
  uint64_t bytes_left; // In the current part.
  PartHeader part;
} Link;

static Link *self;

void link_start(void) {
  self = control_allocate(sizeof *self);
  long address = KERNEL(mmap, 0, sizeof(Wire), PROT_READ | PROT_WRITE, MAP_SHARED, WIRE_DESCRIPTOR);
  if (address < 0) {
    static const char message[] = "This library works only under `everyway check`.\n";
    KERNEL(write, 2, message, sizeof message - 1);
    KERNEL(exit_group, EXIT_FAILURE);
  }
  self->wire = (Wire *)address;
  KERNEL(close, WIRE_DESCRIPTOR);
}

const Settings *link_settings(void) {
  return &self->wire->settings;
}

bool link_is_busy(void) {
  return self->is_busy;
}

bool link_is_quiet(void) {
  return self->quiet_segments;
}

uint32_t link_progress(void) {
  return atomic_load_explicit(&self->wire->progress, memory_order_relaxed);
}

void link_show_progress(void) {
  atomic_store_explicit(&self->wire->progress, link_progress() + 1, memory_order_relaxed);
}

static void yield(Yield reason) {
  Wire *wire = self->wire;
  wire->yield = reason;
  // These two pair with the acquire and the release in process.c.
  atomic_store_explicit(&wire->turn, TURN_OF_CHECKER, memory_order_release);
  KERNEL(futex, &wire->turn, FUTEX_WAKE, 1);
  while (atomic_load_explicit(&wire->turn, memory_order_acquire) == TURN_OF_CHECKER)
    KERNEL(futex, &wire->turn, FUTEX_WAIT, TURN_OF_CHECKER);
}

static void write_bytes(const void *bytes, size_t size) {
  Wire *wire = self->wire;
  for (size_t done = 0, piece; done < size; done += piece) {
    if (wire->records_size == WIRE_BUFFER_SIZE)
      yield(YIELD_RECORDS_FULL);
    piece = WIRE_BUFFER_SIZE - wire->records_size;
    piece = piece < size - done ? piece : size - done;
    memcpy(wire->records + wire->records_size, (const char *)bytes + done, piece);
    wire->records_size += piece;
  }
}

// Skips the bytes if `into` is NULL.
static void read_bytes(void *into, size_t size) {
  Wire *wire = self->wire;
  for (size_t done = 0, piece; done < size; done += piece) {
    if (self->answers_read == wire->answers_size) {
      yield(YIELD_ANSWERS_EMPTY);
      self->answers_read = 0;
    }
    piece = wire->answers_size - self->answers_read;
    piece = piece < size - done ? piece : size - done;
    if (into)
      memcpy((char *)into + done, wire->answers + self->answers_read, piece);
    self->answers_read += piece;
  }
}

static void write_record(const Record *record, RecordHeader *header) {
  Site taken = {0};
  if (record->caller)
    site_of_call(&taken, record->caller);
  const Site *site = record->site ? record->site : &taken;
  header->frame_count = site->count;
  header->state = record->wants_state ? site_hash_state() : 0;
  self->is_busy = true;
  write_bytes(header, sizeof *header);
  write_bytes(site->frames, site->count * sizeof *site->frames);
  write_bytes(record->body, record->body_size);
  write_bytes(record->data, record->data_size);
  self->is_busy = false;
}

// A limit is about this attempt at a segment, so it is told even if the segment was known.
static bool breaks_quiet(const Record *record) {
  return record->kind == RECORD_TROUBLE &&
         ((const Trouble *)record->body)->severity == TROUBLE_LIMIT;
}

// The data is hashed before anything is written, so that a bad pointer faults between records.
static void emit(void *context) {
  const Record *record = context;
  RecordHeader header = {
      .kind = record->kind, .body_size = record->body_size, .data_size = record->data_size};
  if (record->data_size)
    header.digest = hash_digest(record->data, record->data_size, 0);
  self->segment_hash = wire_add_to_hash(self->segment_hash, &header, record->body);
  if (breaks_quiet(record))
    self->quiet_segments = 0;
  if (!self->quiet_segments)
    write_record(record, &header);
}

void link_emit(const Record *record) {
  control_call(emit, (void *)record);
}

static void next_part(void *unused) {
  (void)unused;
  read_bytes(NULL, self->bytes_left);
  read_bytes(&self->part, sizeof self->part);
  self->parts_left--;
  self->bytes_left = self->part.size;
}

PartHeader link_next_part(void) {
  control_call(next_part, NULL);
  return self->part;
}

typedef struct {
  void *into;
  size_t size;
} Reading;

static void read_data(void *context) {
  Reading *reading = context;
  // Unlike the stream's own NULL, the program's is a fault.
  if (reading->size)
    *(volatile char *)reading->into = 0;
  read_bytes(reading->into, reading->size);
  self->bytes_left -= reading->size;
}

void link_read(void *into, size_t size) {
  control_call(read_data, &(Reading){into, size});
}

static void skip_rest_of_answer(void) {
  while (self->parts_left)
    next_part(NULL);
  read_bytes(NULL, self->bytes_left);
}

static void wait_for_order(void) {
  self->is_busy = true;
  yield(YIELD_SEGMENT_ENDED);
  self->is_busy = false;
  self->quiet_segments = self->wire->quiet_segments;
  self->answers_read = 0;
  if (self->wire->order == ORDER_GO_ON)
    return;
  *self = (Link){.wire = self->wire, .quiet_segments = self->quiet_segments};
  snapshot_rewind();
}

static void ask(void *unused) {
  (void)unused;
  link_show_progress();
  bool was_known = self->quiet_segments;
  if (was_known) {
    skip_rest_of_answer();
    self->quiet_segments--;
  } else {
    wait_for_order();
  }
  AnswerHeader answer;
  read_bytes(&answer, sizeof answer);
  if (was_known && answer.segment_hash != self->segment_hash)
    trouble_limit("behaves differently when it is run again with the same input");
  self->parts_left = answer.part_count;
  self->bytes_left = self->segment_hash = self->calls_ahead = 0;
}

int link_ask(void) {
  control_call(ask, NULL);
  return (int)self->parts_left;
}

void link_run_ahead(void) {
  link_show_progress();
  if (++self->calls_ahead < MOST_CALLS_AHEAD)
    return;
  link_emit(&(Record){.kind = RECORD_PAUSE});
  link_ask();
}

// Nobody answers a last segment: the next order is a rewind.
void link_end(void) {
  for (;;)
    link_ask();
}
