#include "../unit.h"

#include "base/suggest.h"

#include <string.h>

static const char *best_of(const char *wanted, const char *first, const char *second) {
  Suggestion suggestion = {.wanted = wanted};
  suggestion_consider(&suggestion, first);
  suggestion_consider(&suggestion, second);
  return suggestion.best;
}

TEST(each_slip_of_the_finger_is_one_edit) {
  const char *slips[] = {"Nex", "Nextt", "Nest", "Nxet", "eNxt"};
  for (size_t i = 0; i < sizeof slips / sizeof *slips; i++)
    assert_string_equal(best_of(slips[i], "Init", "Next"), "Next");
}

TEST(case_is_free) {
  assert_string_equal(best_of("TYPEOK", "TYPEOF", "TypeOk"), "TypeOk");
}

TEST(the_closest_wins_and_then_the_first) {
  assert_string_equal(best_of("counter", "mounted", "counted"), "counted");
  assert_string_equal(best_of("counter", "counted", "mounted"), "counted");
  assert_string_equal(best_of("counter", "counted", "mounter"), "counted");
}

TEST(at_most_a_third_may_differ) {
  assert_null(best_of("x", "y", "xs"));
  assert_null(best_of("", "a", "b"));
  assert_null(best_of("queue", "quiue_", "quota"));
}

TEST(very_long_names_are_passed_over) {
  char name[200] = {0};
  memset(name, 'a', 63);
  assert_ptr_equal(best_of(name, "b", name + 1), name + 1);
  memset(name, 'a', sizeof name - 1);
  assert_null(best_of(name, "a", name + 1));
  assert_null(best_of("aaa", name, name));
}

RUN_TESTS(cmocka_unit_test(each_slip_of_the_finger_is_one_edit), cmocka_unit_test(case_is_free),
          cmocka_unit_test(the_closest_wins_and_then_the_first),
          cmocka_unit_test(at_most_a_third_may_differ),
          cmocka_unit_test(very_long_names_are_passed_over))
