// store.h: the states reached so far, kept exactly and shared by all workers. Each worker appends
// to a chunk of its own, so the store is also the queue of a breadth-first search.
#pragma once

#include "base/table.h"
#include "search/model.h"

enum { STORE_CHUNK_STATES = 1 << 10 };

// A chunk's parents follow its records. A record is a key, and then a state if that may differ.
typedef struct {
  uint64_t *records;
  uint32_t key_width, record_width;
} Chunk;

typedef struct {
  Table *table;
  // If no id is needed for a known state, one of at most 70 bits is known by its hash and its
  // shard alone, since the hash is one to one in the first word. That saves a fetch from memory.
  Table *narrow;
  Chunk *chunks;
  uint64_t *words;
  size_t most_chunks, most_words;
  bool has_keys;
  _Atomic uint64_t used_chunks, used_words; // They change only once a chunk.
} Store;

typedef struct {
  Store *store;
  uint32_t next; // The id of the next state, in this worker's chunk.
  uint32_t added;
  State key, state;
  uint64_t hash; // Of the key.
  uint32_t parent;
} StoreWriter;

// Returns false if there is no memory. The store must be closed even then.
bool store_open(Store *store, bool has_keys, bool needs_ids, bool is_shared, uint64_t most_bytes);
void store_close(Store *store);

// Ids are less than this, and are not 0.
static inline uint32_t store_id_limit(const Store *store) {
  return store->used_chunks * STORE_CHUNK_STATES;
}

static inline State store_key(const Store *store, uint32_t id) {
  const Chunk *chunk = &store->chunks[id / STORE_CHUNK_STATES];
  return (State){chunk->records + (size_t)(id % STORE_CHUNK_STATES) * chunk->record_width,
                 chunk->key_width};
}

static inline State store_state(const Store *store, uint32_t id) {
  State key = store_key(store, id);
  uint32_t width = store->chunks[id / STORE_CHUNK_STATES].record_width - key.width;
  return store->has_keys ? (State){key.words + key.width, width} : key;
}

// 0 for an initial state.
uint32_t store_parent(const Store *store, uint32_t id);

uint32_t store_append(void *writer);

static inline bool store_matches(const void *context, uint32_t id) {
  const StoreWriter *writer = context;
  return state_equal(store_key(writer->store, id), writer->key);
}

static inline bool store_is_narrow(const Store *store, State key, uint64_t hash) {
  uint64_t rest = state_word(key, 1) / TABLE_SHARDS;
  for (uint32_t i = 2; i < key.width; i++)
    rest |= key.words[i];
  return store->narrow && !rest && (uint32_t)hash;
}

// What the narrow table takes as the hash. The second word shows only in the shard that it picks.
static inline uint64_t store_narrow_hash(State key, uint64_t hash) {
  return hash ^ state_word(key, 1);
}

static inline bool store_matches_narrow(const void *context, uint32_t low_half) {
  return (uint32_t)((const StoreWriter *)context)->hash == low_half;
}

uint32_t store_append_narrow(void *writer);

// Returns 0 if the store is full, and otherwise the id of the writer's key if the store has ids.
// If the key is new, its id is in `added`.
static inline uint32_t store_add(StoreWriter *writer) {
  const Store *store = writer->store;
  writer->added = 0;
  return store_is_narrow(store, writer->key, writer->hash)
             ? table_intern(store->narrow, store_narrow_hash(writer->key, writer->hash),
                            store_matches_narrow, store_append_narrow, writer)
             : table_intern(store->table, writer->hash, store_matches, store_append, writer);
}
