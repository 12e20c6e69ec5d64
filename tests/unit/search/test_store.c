#include "../unit.h"

#include "search/store.h"

enum { FIRST_WORDS = 2000, SECOND_WORDS = 130 };

static bool add(StoreWriter *writer, State key) {
  writer->key = writer->state = key;
  writer->hash = state_hash(key);
  assert_int_not_equal(store_add(writer), 0);
  return writer->added;
}

// The second word is free to choose, so every hash is shared by one key with each of them.
static void add_all(StoreWriter *writer, bool are_new) {
  for (uint64_t first = 0; first < FIRST_WORDS; first++)
    for (uint64_t second = 0; second < SECOND_WORDS; second++) {
      uint64_t words[] = {first ^ state_hash((State){&second, 1}), second, 0};
      assert_int_equal(state_hash((State){words, 2}), state_hash((State){&first, 1}));
      assert_int_equal(add(writer, (State){words, 2}), are_new);
      assert_false(add(writer, (State){words, 3}));
      if (!second)
        assert_false(add(writer, (State){words, 1}));
    }
}

TEST(keys_with_one_hash_stay_apart_at_any_width) {
  for (int needs_ids = 0; needs_ids < 2; needs_ids++) {
    Store store;
    assert_true(store_open(&store, false, needs_ids, false, 1 << 30));
    StoreWriter writer = {.store = &store};
    add_all(&writer, true);
    add_all(&writer, false);
    store_close(&store);
  }
}

RUN_TESTS(cmocka_unit_test(keys_with_one_hash_stay_apart_at_any_width))
