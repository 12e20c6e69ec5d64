#include "base/table.h"

#include "base/region.h"

#include <glib.h>
#include <sched.h>

enum { FIRST_BITS = 4, LARGE_BITS = 18, SPINS_BEFORE_HELPING = 200 };

static size_t generation_size(unsigned bits) {
  return sizeof(TableEntry) * TABLE_SHARDS << bits;
}

static TableEntry *entries_of(Table *table, unsigned bits, size_t shard) {
  TableEntry *entries = table->generations[bits];
  if (!entries) {
    TableEntry *fresh = region_reserve(generation_size(bits));
    if (atomic_compare_exchange_strong(&table->generations[bits], &entries, fresh))
      entries = fresh;
    else
      region_release(fresh, generation_size(bits));
  }
  return entries ? entries + (shard << bits) : NULL;
}

Table *table_new(bool is_shared) {
  Table *table = g_aligned_alloc0(1, sizeof *table, alignof(Table));
  table->is_shared = is_shared;
  if (!entries_of(table, FIRST_BITS, 0)) {
    g_aligned_free(table);
    return NULL;
  }
  for (size_t shard = 0; shard < TABLE_SHARDS; shard++)
    table->views[shard] = (uintptr_t)entries_of(table, FIRST_BITS, shard) + FIRST_BITS;
  return table;
}

void table_free(Table *table) {
  for (unsigned bits = 0; table && bits < TABLE_MOST_BITS; bits++)
    region_release(table->generations[bits], generation_size(bits));
  g_aligned_free(table);
}

// An entry's place comes from the top of its hash, so this reads and writes in order. A thread
// that still reads the old entries finds zeros there, and so comes to table_add.
static bool grow(Table *table, size_t shard, TableProbe old) {
  unsigned bits = table->views[shard] % 64 + 1;
  TableEntry *entries = bits < TABLE_MOST_BITS ? entries_of(table, bits, shard) : NULL;
  if (!entries)
    return false;
  for (size_t i = 0; i <= old.mask; i++) {
    uint64_t entry = atomic_load_explicit(&old.entries[i], memory_order_relaxed);
    if (!entry)
      continue;
    size_t index = entry >> (64 - bits);
    while (atomic_load_explicit(&entries[index], memory_order_relaxed))
      index = (index + 1) & ((1U << bits) - 1);
    atomic_store_explicit(&entries[index], entry, memory_order_relaxed);
  }
  atomic_store_explicit(&table->views[shard], (uintptr_t)entries + bits, memory_order_release);
  region_forget(old.entries, (old.mask + 1UL) * sizeof(TableEntry));
  return true;
}

static bool try_lock(TableShard *shard) {
  // Pairs with the release in `unlock`.
  return !atomic_exchange_explicit(&shard->is_locked, true, memory_order_acquire);
}

static void unlock(TableShard *shard) {
  atomic_store_explicit(&shard->is_locked, false, memory_order_release);
}

// Probes are shorter in a sparse table, but a large one must save memory.
static uint32_t most_entries(TableProbe probe) {
  return probe.mask >> LARGE_BITS ? probe.mask / 5 * 4 : probe.mask / 5 * 3;
}

static bool grow_if_nearly_full(Table *table, size_t shard) {
  if (!try_lock(&table->shards[shard]))
    return false;
  TableProbe probe = table_probe(table, shard);
  bool has_grown = table->shards[shard].count > most_entries(probe) - probe.mask / 32 &&
                   grow(table, shard, probe);
  unlock(&table->shards[shard]);
  return has_grown;
}

// A lock that is held for long means that its shard is growing. The others then soon must too, so
// whoever waits grows one of those.
static void lock(Table *table, size_t shard) {
  for (size_t spins = 0, other = shard + TABLE_SHARDS / 2; !try_lock(&table->shards[shard]);
       spins++)
    if (spins > SPINS_BEFORE_HELPING && !grow_if_nearly_full(table, other++ % TABLE_SHARDS) &&
        spins % TABLE_SHARDS == 0)
      sched_yield();
}

uint32_t table_add(Table *table, TableProbe missed, uint64_t hash, TableMatch *match,
                   TableStore *store, void *key) {
  TableShard *shard = &table->shards[hash % TABLE_SHARDS];
  if (table->is_shared)
    lock(table, hash % TABLE_SHARDS);
  TableProbe probe = table_probe(table, hash);
  bool has_room = shard->count < most_entries(probe);
  if (!has_room && (has_room = grow(table, hash % TABLE_SHARDS, probe)))
    probe = table_probe(table, hash);
  if (probe.entries == missed.entries)
    probe = missed;
  uint32_t id = table_find(&probe, hash, match, key);
  if (!id && has_room && (id = store(key))) {
    atomic_store_explicit(&probe.entries[probe.index], hash >> 32 << 32 | id, memory_order_release);
    shard->count++;
  }
  unlock(shard);
  return id;
}
