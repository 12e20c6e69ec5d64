#include "../unit.h"

#include "spec/pluscal/pluscal.h"

#include <sys/stat.h>
#include <unistd.h>

#define MODULE(body) "---- MODULE M ----\n" body "\n====\n"
#define ALGORITHM(text) MODULE("(* --algorithm A " text " *)")
#define COUNTER "(* --algorithm A { variable x = 0; { a: x := x + 1 } } *)\n"
#define OLD_TRANSLATION(step, fairness) EDITED_TRANSLATION(step, "", "", fairness)
#define EDITED_TRANSLATION(step, middle, disjunct, fairness) \
  "\\* BEGIN TRANSLATION\nVARIABLES x, pc\nvars == << x, pc >>\nInit == /\\ x = 0\n  /\\ pc = " \
  "\"a\"\na == /\\ pc = \"a\" /\\ x' = (x + " step ") /\\ pc' = \"Done\"\n" middle \
  "Next == a \\/ (pc = \"Done\" /\\ UNCHANGED vars)" disjunct \
  "\nSpec == Init /\\ [][Next]_vars" fairness \
  "\nTermination == <>(pc = \"Done\")\n\\* END TRANSLATION"

static const Source *expand(const char *text, Result *result) {
  Source source = {.path = "M.tla", .text = text};
  return pluscal_expand(arena_copy(&result->arena, &source, sizeof source), result);
}

static void check_output(const char *text, const char *part, const char *note) {
  Result result = {0};
  const Source *source = expand(text, &result);
  assert_non_null(source);
  if (!strstr(source->text, part))
    fail_msg("no `%s` in\n%s", part, source->text);
  assert_int_equal(result.notes.count, note != NULL);
  assert_true(!note || strstr(result.notes.items[0], note));
  result_free(&result);
}

static void check_error(const char *text, int line, int column, const char *part) {
  Result result = {0};
  assert_null(expand(text, &result));
  if (!strstr(result.errors.items[0].message, part))
    fail_msg("no `%s` in: %s", part, result.errors.items[0].message);
  assert_int_equal(result.errors.items[0].place.line, line);
  assert_true(!column || result.errors.items[0].place.column == column);
  result_free(&result);
}

TEST(bullets_stay_aligned_when_names_grow) {
  check_output(ALGORITHM("{ process (P \\in S) variable x = 0; { a: x := 1;\n"
                         "await x = 1 ∧ \\/ x = 2\n"
                         "\t      \\/ x = 3 } }"),
               "  /\\ x'[self] = 1 ∧ \\/ x'[self] = 2\n"
               "                    \\/ x'[self] = 3\n",
               NULL);
}

TEST(a_macro_can_assign_to_part_of_its_argument) {
  check_output(ALGORITHM("variable x; macro m(v, e) begin v.e := 2 * e end macro; "
                         "begin m(x[1], 3 + 4) end algorithm"),
               "x' = [x EXCEPT ![1].e = 2 * (3 + 4)]", NULL);
}

TEST(clashing_names_get_suffixes) {
  check_output(ALGORITHM("{ process (P = 1) { a: skip } process (Q = 2) { a: skip } }"),
               "P == a_\n", NULL);
}

TEST(one_endless_step_needs_no_pc) {
  check_output(ALGORITHM("{ variable x = 0; { while (TRUE) x := 1 - x } }"),
               "Next ==\n  x' = 1 - x\n", NULL);
}

TEST(errors_have_a_place) {
  check_error(ALGORITHM("{ variable x; { a: x := 1;\n x := 2 } }"), 3, 2, "label");
  check_error(ALGORITHM("{ variable x; { a: x := 1\n b: x := 2 } }"), 3, 2, "`;`");
  check_error(ALGORITHM("{ macro m() {\n m() } { m() } }"), 3, 2, "recursive");
  check_error(ALGORITHM("{ { a: goto\n b } }"), 3, 2, "no label");
  check_error(ALGORITHM("{ variable x; { a: x := 1 +\n } }"), 3, 2, "an expression");
}

TEST(nesting_and_macros_have_limits) {
  g_autofree char *braces = g_strnfill(100000, '{');
  g_autofree char *deep = g_strdup_printf(ALGORITHM("%s"), braces);
  check_error(deep, 2, 0, "limit");
  g_autoptr(GString) macros = g_string_new("macro m0() { skip }");
  for (int i = 0; i < 40; i++)
    g_string_append_printf(macros, " macro m%d() { m%d(); m%d() }", i + 1, i, i);
  g_autofree char *wide = g_strdup_printf(ALGORITHM("{ %s { m40() } }"), macros->str);
  check_error(wide, 2, 0, "limit");
}

TEST(a_mention_is_not_an_algorithm) {
  static const char text[] = MODULE("(* Write --algorithm to begin one. *)") COUNTER;
  Result result = {0};
  assert_ptr_equal(expand(text, &result)->text, text);
  result_free(&result);
}

TEST(only_a_translation_that_means_something_else_is_stale) {
  check_output(MODULE(COUNTER OLD_TRANSLATION("1", "")), "x' = x + 1", NULL);
  check_output(MODULE(COUNTER OLD_TRANSLATION("2", "")), "x' = x + 1", "stale");
}

TEST(additions_are_kept_and_edits_are_noted) {
  check_output(MODULE(COUNTER EDITED_TRANSLATION("1", " Inv(n) ==\nx < n (* 1\n2 *)\n", "", "")),
               "\n\n Inv(n) ==\nx < n (* 1\n2 *)\n\\* END", NULL);
  check_output(MODULE(COUNTER EDITED_TRANSLATION("1", "", " \\/ Crash", "")), "Next", "`Next`");
}

TEST(fairness_from_the_command_line_is_kept) {
  check_output(MODULE(COUNTER OLD_TRANSLATION("1", " /\\ WF_vars(Next)")), "WF_vars(Next)", "(wf)");
}

static int origin_of(const Source *source, const char *part) {
  int line = 0;
  for (const char *at = strstr(source->text, part); at > source->text; at--)
    line += at[-1] == '\n';
  return source->origins[line];
}

TEST(lines_lead_back_to_the_algorithm) {
  Result result = {0};
  const Source *source =
      expand(ALGORITHM("{ variable x; {\na:\nx := x +\n7; x2: skip } }"), &result);
  assert_int_equal(origin_of(source, "a =="), -3);
  assert_int_equal(origin_of(source, "x' = "), -4);
  assert_int_equal(origin_of(source, "7\n"), -5);
  assert_int_equal(origin_of(source, "===="), 6);
  result_free(&result);
}

static char *translated(const char *path) {
  Result result = {0};
  char *bytes = NULL;
  assert_true(pluscal_translate_file(path, &result) &&
              g_file_get_contents(path, &bytes, NULL, NULL));
  result_free(&result);
  return bytes;
}

TEST(writing_keeps_other_bytes_and_is_idempotent) {
  static const char head[] = "\uFEFF---- MODULE M ----\r\n\\* caf\xe9\r\n\\* BEGIN TRANSLATION\r\n";
  static const char tail[] =
      "\r\n\\* END TRANSLATION\r\n(* --algorithm A { { assert TRUE } } *)\r\n====";
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL), *text = g_strconcat(head, tail, NULL);
  g_autofree char *path = g_build_filename(folder, "M.tla", NULL);
  g_autofree char *alias = g_build_filename(folder, "Alias.tla", NULL);
  assert_true(g_file_set_contents(path, text, -1, NULL) && !chmod(path, 0640) &&
              !symlink(path, alias));
  g_autofree char *once = translated(alias), *twice = translated(path);
  assert_true(g_str_has_prefix(once, head) && g_str_has_suffix(once, tail) &&
              strstr(once, "Init ==\r\n"));
  assert_string_equal(once, twice);
  struct stat status;
  assert_true(!stat(path, &status) && (status.st_mode & ALLPERMS) == 0640);
  assert_true(g_file_test(alias, G_FILE_TEST_IS_SYMLINK));
  assert_false(unlink(alias) || unlink(path) || rmdir(folder));
}

RUN_TESTS(cmocka_unit_test(bullets_stay_aligned_when_names_grow),
          cmocka_unit_test(a_macro_can_assign_to_part_of_its_argument),
          cmocka_unit_test(clashing_names_get_suffixes),
          cmocka_unit_test(one_endless_step_needs_no_pc), cmocka_unit_test(errors_have_a_place),
          cmocka_unit_test(nesting_and_macros_have_limits),
          cmocka_unit_test(a_mention_is_not_an_algorithm),
          cmocka_unit_test(only_a_translation_that_means_something_else_is_stale),
          cmocka_unit_test(additions_are_kept_and_edits_are_noted),
          cmocka_unit_test(fairness_from_the_command_line_is_kept),
          cmocka_unit_test(lines_lead_back_to_the_algorithm),
          cmocka_unit_test(writing_keeps_other_bytes_and_is_idempotent))
