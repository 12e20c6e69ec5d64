#include "../unit.h"

#include "report/ignore.h"

static bool covers(const char *rule) {
  Place stack[] = {{"src/halo.c", "exchange", 10, 0}, {"main.c", "main", 3, 0}};
  return ignore_covers(&(Words){&rule, 1, 1}, KIND_LEAK, &(Places){stack, 2, 2});
}

TEST(a_rule_names_a_kind_and_any_file_or_function_on_the_stack) {
  assert_true(covers("leak") && covers("leak:halo.c") && covers("leak:./src/halo.c"));
  assert_true(covers("leak:main") && covers("leak:Grid::exchange"));
  assert_false(covers("deadlock") || covers("leak:alo.c") || covers("leak:change"));
}

TEST(a_rule_needs_a_whole_kind) {
  assert_true(ignore_is_valid("data-race:f"));
  assert_false(ignore_is_valid("leaks") || ignore_is_valid("leak:") || ignore_is_valid(""));
}

RUN_TESTS(cmocka_unit_test(a_rule_names_a_kind_and_any_file_or_function_on_the_stack),
          cmocka_unit_test(a_rule_needs_a_whole_kind))
