#include "../unit.h"

#include "base/arena.h"
#include "base/interner.h"

TEST(arena_pieces_stay_apart_and_its_blocks_are_used_again) {
  Arena arena = {0};
  size_t first_size = 0;
  for (int round = 0; round < 2; round++) {
    char *pieces[200];
    for (size_t i = 0; i < 200; i++)
      pieces[i] = memset(arena_take(&arena, i * i + 1), (int)i, i * i + 1);
    for (size_t i = 0; i < 200; i++)
      assert_true(pieces[i][0] == (char)i && pieces[i][i * i] == (char)i &&
                  (size_t)pieces[i] % 8 == 0);
    first_size = round ? first_size : arena.size;
    assert_int_equal(arena.size, first_size);
    arena_clear(&arena);
  }
  arena_free(&arena);
}

TEST(interner_keeps_its_values_as_it_grows) {
  static int values[5000];
  Interner interner = {0};
  for (int round = 0; round < 2; round++)
    for (int i = 0; i < 5000; i++) {
      void **place = interner_place(&interner, hash_digest(&i, sizeof i, 0));
      assert_ptr_equal(*place, round ? &values[i] : NULL);
      *place = &values[i];
    }
  assert_int_equal(interner.count, 5000);
  interner_free(&interner);
}

RUN_TESTS(cmocka_unit_test(arena_pieces_stay_apart_and_its_blocks_are_used_again),
          cmocka_unit_test(interner_keeps_its_values_as_it_grows))
