#include "program/explore/history.h"

static const Blob *intern(History *history, const void *bytes, size_t size, Digest digest) {
  static const Blob empty;
  if (!size)
    return &empty;
  void **place = interner_place(&history->blobs, digest);
  if (!*place) {
    Blob *blob = *place = arena_take(&history->arena, sizeof *blob + size);
    blob->size = size;
    memcpy(blob->bytes, bytes, size);
  }
  return *place;
}

const Blob *history_blob(History *history, const void *bytes, size_t size) {
  return intern(history, bytes, size, hash_digest(bytes, size, 0));
}

Node *history_new_root(History *history) {
  return ARENA_NEW(&history->arena, Node, 1);
}

Node *history_child(History *history, Node *parent, const Part *parts, int count) {
  size_t size = count * sizeof *parts;
  Node *latest = parent->latest_child;
  if (latest && latest->part_count == count && (!count || !memcmp(latest->parts, parts, size)))
    return latest;
  void **place = interner_place(&history->nodes, hash_digest(parts, size, (uintptr_t)parent));
  if (!*place) {
    Node *child = *place = arena_take(&history->arena, sizeof *child);
    *child = (Node){parent, .parts = arena_copy(&history->arena, parts, size), .part_count = count};
  }
  return parent->latest_child = *place;
}

// Returns the size of the whole record, or 0 if there is no whole one.
static size_t read_header(const char *records, size_t size, RecordHeader *header) {
  if (size < sizeof *header)
    return 0;
  memcpy(header, records, sizeof *header);
  size_t before_data = sizeof *header + header->frame_count * sizeof(uintptr_t) + header->body_size;
  return before_data <= size && header->data_size <= size - before_data
             ? before_data + header->data_size
             : 0;
}

static Event read_event(History *history, const RecordHeader *header, const char *rest) {
  size_t frames_size = header->frame_count * sizeof(uintptr_t);
  const char *copy = arena_copy(&history->arena, rest, frames_size + header->body_size);
  const Blob *data =
      intern(history, rest + frames_size + header->body_size, header->data_size, header->digest);
  return (Event){header->kind, header->frame_count, (const uintptr_t *)copy, copy + frames_size,
                 data,         header->state};
}

bool history_fill(History *history, Node *node, const char *records, size_t size) {
  RecordHeader header;
  int count = 0;
  for (size_t at = 0, length; at < size; at += length, count++)
    if (!(length = read_header(records + at, size - at, &header)))
      return false;
  Event *events = arena_take(&history->arena, count * sizeof *events);
  for (size_t at = 0, length; at < size; at += length) {
    length = read_header(records + at, size - at, &header);
    Event *event = &events[node->event_count++];
    *event = read_event(history, &header, records + at + sizeof header);
    node->segment_hash = wire_add_to_hash(node->segment_hash, &header, event->body);
  }
  node->events = count ? events : NULL;
  return count;
}

size_t history_size(const History *history) {
  return history->arena.size + interner_size(&history->nodes) + interner_size(&history->blobs);
}

void history_clear(History *history) {
  arena_clear(&history->arena);
  interner_clear(&history->nodes);
  interner_clear(&history->blobs);
}

void history_free(History *history) {
  arena_free(&history->arena);
  interner_free(&history->nodes);
  interner_free(&history->blobs);
}
