#include "../unit.h"

#include "program/explore/frontier.h"

enum { DEPTH = 5, LEAVES = 3 * 3 * 3 * 3 * 3 };

// Each level has two options, and a branch that waits. Returns the leaf's number.
static int run(Trail *trail) {
  int leaf = 0;
  for (int level = 0; level < DEPTH; level++)
    leaf = 3 * leaf + trail_choose(trail, 2);
  for (int level = 0; level < DEPTH; level++)
    trail_allow_waiting(trail, level);
  return leaf;
}

TEST(each_leaf_is_met_once_however_the_work_is_shared) {
  for (int period = 1; period < 40; period++) {
    int visits[LEAVES] = {0}, runs = 0;
    Trail trail = {.frontier = frontier_new(1)};
    for (Path path; frontier_take(trail.frontier, &path);) {
      trail_begin(&trail, path);
      for (visits[run(&trail)]++; trail_advance(&trail); visits[run(&trail)]++)
        if (++runs % period == 0)
          trail_share(&trail);
    }
    for (int leaf = 0; leaf < LEAVES; leaf++)
      assert_int_equal(visits[leaf], 1);
    frontier_free(trail.frontier);
    VECTOR_FREE(&trail.path);
  }
}

TEST(a_choice_with_other_options_than_before_is_noticed) {
  Trail trail = {0};
  trail_choose(&trail, 2);
  assert_true(trail_advance(&trail));
  trail_choose(&trail, 3);
  assert_true(trail.has_diverged);
  VECTOR_FREE(&trail.path);
}

RUN_TESTS(cmocka_unit_test(each_leaf_is_met_once_however_the_work_is_shared),
          cmocka_unit_test(a_choice_with_other_options_than_before_is_noticed))
