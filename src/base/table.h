// table.h: a growing hash set of non-zero ids, shared by threads. What an id stands for is kept by
// the caller. Finding takes no lock; adding locks one shard, and each shard grows on its own.
#pragma once

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { TABLE_SHARDS = 64, TABLE_MOST_BITS = 32 };

// The upper half of a hash, and then an id.
typedef _Atomic uint64_t TableEntry;

typedef struct {
  alignas(64) atomic_bool is_locked;
  uint32_t count;
} TableShard;

typedef struct {
  // The address of each shard's entries, plus the logarithm of their number.
  _Atomic uintptr_t views[TABLE_SHARDS];
  // All shards of one size lie together, so that they share huge pages.
  TableEntry *_Atomic generations[TABLE_MOST_BITS];
  bool is_shared;
  TableShard shards[TABLE_SHARDS];
} Table;

typedef bool TableMatch(const void *key, uint32_t id);
// Stores the key and names it. It runs under a lock, so it must be quick.
typedef uint32_t TableStore(void *key);

// Returns NULL if there is no memory.
Table *table_new(bool is_shared);
void table_free(Table *table);

typedef struct {
  TableEntry *entries;
  uint32_t mask, index;
} TableProbe;

static inline TableProbe table_probe(const Table *table, uint64_t hash) {
  // Pairs with the release in `grow`: whoever sees the view also sees its entries.
  uintptr_t view = atomic_load_explicit(&table->views[hash % TABLE_SHARDS], memory_order_acquire);
  unsigned bits = view % 64;
  return (TableProbe){(TableEntry *)(view - bits), (1U << bits) - 1,
                      (uint32_t)(hash >> (64 - bits))};
}

// Moves on to the next entry that has the hash, and returns its id, or 0 at a free entry.
static inline uint32_t table_candidate(TableProbe *probe, uint64_t hash) {
  for (;; probe->index = (probe->index + 1) & probe->mask) {
    // Pairs with the release in table_add: whoever sees the id also sees what it stands for.
    uint64_t entry = atomic_load_explicit(&probe->entries[probe->index], memory_order_acquire);
    if (!entry || !((entry ^ hash) >> 32))
      return (uint32_t)entry;
  }
}

// The id that the hash most likely has, or 0. It takes no branch that could be mispredicted.
static inline uint32_t table_guess(const Table *table, uint64_t hash) {
  TableProbe probe = table_probe(table, hash);
  uint32_t id = 0;
  for (uint32_t i = 0; i < 2; i++) {
    uint64_t entry =
        atomic_load_explicit(&probe.entries[(probe.index + i) & probe.mask], memory_order_acquire);
    id = id | (entry & -(uint32_t) !((entry ^ hash) >> 32 | id));
  }
  return id;
}

// Returns 0 if the key is not there. It may miss a key while another thread adds to its shard.
static inline uint32_t table_find(TableProbe *probe, uint64_t hash, TableMatch *match,
                                  const void *key) {
  uint32_t id;
  while ((id = table_candidate(probe, hash)) && !match(key, id))
    probe->index = (probe->index + 1) & probe->mask;
  return id;
}

uint32_t table_add(Table *table, TableProbe missed, uint64_t hash, TableMatch *match,
                   TableStore *store, void *key);

// Returns the key's id, or 0 if there is no memory. When threads race on a new key, exactly one of
// them stores it.
static inline uint32_t table_intern(Table *table, uint64_t hash, TableMatch *match,
                                    TableStore *store, void *key) {
  TableProbe probe = table_probe(table, hash);
  uint32_t id = table_find(&probe, hash, match, key);
  return id ? id : table_add(table, probe, hash, match, store, key);
}
