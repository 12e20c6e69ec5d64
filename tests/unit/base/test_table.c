#include "../unit.h"

#include "base/table.h"

#include <glib.h>

enum { KEYS = 200000, COLLIDING_KEYS = 300, THREADS = 4 };

// A key is its own id.
typedef struct {
  uint32_t id;
  int stores; // How many keys were stored through this one.
  Table *table;
  int wrong_ids;
} Key;

static bool matches(const void *key, uint32_t id) {
  return ((const Key *)key)->id == id;
}

static uint32_t store(void *context) {
  Key *key = context;
  key->stores++;
  return key->id;
}

static uint32_t refuse(__attribute__((unused)) void *key) {
  return 0;
}

static uint64_t hash_of(uint32_t id) {
  return id * 0x9e3779b97f4a7c15U;
}

static void *intern_all(void *context) {
  Key *key = context;
  for (key->id = 1; key->id <= KEYS; key->id++)
    key->wrong_ids += table_intern(key->table, hash_of(key->id), matches, store, key) != key->id;
  return NULL;
}

TEST(keys_are_kept_as_it_grows) {
  Key key = {.table = table_new(false)};
  intern_all(&key);
  intern_all(&key);
  assert_int_equal(key.stores, KEYS);
  assert_int_equal(key.wrong_ids, 0);
  TableProbe probe = table_probe(key.table, hash_of(key.id));
  assert_int_equal(table_find(&probe, hash_of(key.id), matches, &key), 0);
  table_free(key.table);
}

// The greatest hash starts at a shard's last entry, so that probing wraps round.
TEST(keys_with_one_hash_stay_apart) {
  const uint64_t hashes[] = {0, UINT64_MAX};
  for (int i = 0; i < 2; i++) {
    Key key = {.table = table_new(false)};
    for (int round = 0; round < 2; round++)
      for (key.id = 1; key.id <= COLLIDING_KEYS; key.id++)
        assert_int_equal(table_intern(key.table, hashes[i], matches, store, &key), key.id);
    assert_int_equal(key.stores, COLLIDING_KEYS);
    table_free(key.table);
  }
}

TEST(a_key_that_cannot_be_stored_leaves_no_entry) {
  Key key = {.id = 1, .table = table_new(true)};
  assert_int_equal(table_intern(key.table, hash_of(1), matches, refuse, &key), 0);
  assert_int_equal(table_intern(key.table, hash_of(1), matches, store, &key), 1);
  assert_int_equal(key.stores, 1);
  table_free(key.table);
}

TEST(one_of_the_racing_threads_stores_each_key) {
  Table *table = table_new(true);
  Key keys[THREADS];
  GThread *threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    keys[i] = (Key){.table = table};
    threads[i] = g_thread_new("racer", intern_all, &keys[i]);
  }
  int stores = 0, wrong_ids = 0;
  for (int i = 0; i < THREADS; i++) {
    g_thread_join(threads[i]);
    stores += keys[i].stores;
    wrong_ids += keys[i].wrong_ids;
  }
  assert_int_equal(stores, KEYS);
  assert_int_equal(wrong_ids, 0);
  table_free(table);
}

RUN_TESTS(cmocka_unit_test(keys_are_kept_as_it_grows),
          cmocka_unit_test(keys_with_one_hash_stay_apart),
          cmocka_unit_test(a_key_that_cannot_be_stored_leaves_no_entry),
          cmocka_unit_test(one_of_the_racing_threads_stores_each_key))
