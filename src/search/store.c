#include "search/store.h"

#include "base/region.h"

#include <glib.h>

bool store_open(Store *store, bool has_keys, bool needs_ids, bool is_shared, uint64_t most_bytes) {
  size_t size = region_allowance(MAX(most_bytes, 1 << 20), 1);
  size_t chunks =
      MIN(size / (sizeof(uint64_t) + sizeof(uint32_t)), UINT32_MAX) / STORE_CHUNK_STATES;
  *store = (Store){table_new(is_shared),
                   needs_ids ? NULL : table_new(is_shared),
                   region_reserve(chunks * sizeof(Chunk)),
                   region_reserve(size),
                   chunks,
                   size / sizeof(uint64_t),
                   has_keys,
                   .used_chunks = 1};
  return store->table && store->chunks && store->words;
}

void store_close(Store *store) {
  table_free(store->table);
  table_free(store->narrow);
  region_release(store->chunks, store->most_chunks * sizeof(Chunk));
  region_release(store->words, store->most_words * sizeof(uint64_t));
}

static uint32_t *parent_of(const Store *store, uint32_t id) {
  const Chunk *chunk = &store->chunks[id / STORE_CHUNK_STATES];
  return (uint32_t *)(chunk->records + (size_t)STORE_CHUNK_STATES * chunk->record_width) +
         id % STORE_CHUNK_STATES;
}

uint32_t store_parent(const Store *store, uint32_t id) {
  return *parent_of(store, id);
}

static bool has_room(const StoreWriter *writer, uint32_t state_width) {
  const Chunk *chunk = &writer->store->chunks[writer->next / STORE_CHUNK_STATES];
  return writer->next % STORE_CHUNK_STATES && writer->key.width <= chunk->key_width &&
         state_width <= chunk->record_width - chunk->key_width;
}

static bool begin_chunk(StoreWriter *writer, uint32_t state_width) {
  Store *store = writer->store;
  uint32_t width = writer->key.width + state_width;
  size_t words = (size_t)STORE_CHUNK_STATES * width + STORE_CHUNK_STATES / 2;
  size_t start = atomic_fetch_add(&store->used_words, words);
  size_t number = start + words <= store->most_words ? store->used_chunks++ : store->most_chunks;
  if (number >= store->most_chunks)
    return false;
  store->chunks[number] = (Chunk){store->words + start, writer->key.width, width};
  writer->next = number * STORE_CHUNK_STATES;
  return true;
}

static void copy(State to, State from) {
  for (uint32_t i = 0; i < from.width; i++)
    ((uint64_t *)to.words)[i] = from.words[i];
}

uint32_t store_append(void *context) {
  StoreWriter *writer = context;
  const Store *store = writer->store;
  uint32_t state_width = store->has_keys ? writer->state.width : 0;
  if (!has_room(writer, state_width) && !begin_chunk(writer, state_width))
    return 0;
  uint32_t id = writer->next++;
  copy(store_key(store, id), writer->key);
  if (store->has_keys)
    copy(store_state(store, id), writer->state);
  *parent_of(store, id) = writer->parent;
  return writer->added = id;
}

uint32_t store_append_narrow(void *writer) {
  return store_append(writer) ? (uint32_t)((StoreWriter *)writer)->hash : 0;
}
