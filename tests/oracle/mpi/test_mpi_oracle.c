// Compares everyway with the brute-force twin: test_mpi_oracle EVERYWAY INTERPRETER FIRST_SEED
// COUNT
#include "brute_force.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
  int compared, with_deadlock, with_choices, wrong;
} Tally;

static json_t *check(char **paths, const Script *script, Policy policy, uint32_t seed) {
  static const char *const buffering[] = {"any", "all", "none"}, *const collectives[] = {
                                                                     "any", "early", "sync"};
  // Some searches are shared out, and some forget their history trees all the time.
  g_autofree char *options =
      g_strdup_printf("check --json --keep-going --failed-polls 9 -n %d --buffering %s "
                      "--collectives %s --workers %d --cache-memory %s",
                      script->ranks, buffering[policy.buffering], collectives[policy.early_exit],
                      seed % 5 ? 1 : 3, seed % 7 ? "32M" : "0");
  g_autofree char *everyway = g_shell_quote(paths[0]), *interpreter = g_shell_quote(paths[1]);
  g_autofree char *command =
                      g_strdup_printf("%s %s %s -- %u", everyway, options, interpreter, seed),
                  *output = NULL;
  g_spawn_command_line_sync(command, &output, NULL, NULL, NULL);
  return json_loads(output ? output : "", 0, NULL);
}

static const char *text_of(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static const char *compare_findings(const json_t *findings, const Behaviours *truth) {
  bool has_deadlock = false, has_leak = false;
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *finding = json_array_get(findings, i);
    if (!strcmp(text_of(finding, "kind"), "leak"))
      has_leak = true;
    else if (!g_str_has_suffix(text_of(finding, "kind"), "lock"))
      return "a finding of another kind";
    else if (!(has_deadlock = g_hash_table_contains(truth->deadlocks, text_of(finding, "output"))))
      return "a deadlock that cannot happen";
  }
  if (has_deadlock != (g_hash_table_size(truth->deadlocks) > 0))
    return "a missed deadlock";
  return has_leak == truth->loses_a_message ? NULL : "the lost messages";
}

static const char *disagreement(const json_t *result, const Behaviours *truth) {
  const json_t *statistics = json_object_get(result, "stats"),
               *outputs = json_object_get(result, "outputs");
  if (!statistics || *text_of(result, "reason") || !strcmp(text_of(result, "verdict"), "error"))
    return "an unfinished search";
  for (size_t i = 0; i < json_array_size(outputs); i++)
    if (!g_hash_table_contains(truth->outputs, json_string_value(json_array_get(outputs, i))))
      return "an output that cannot happen";
  if (json_integer_value(json_object_get(statistics, "outputs")) !=
      g_hash_table_size(truth->outputs))
    return "the number of outputs";
  if (json_integer_value(json_object_get(statistics, "executions")) != truth->matchings)
    return "the number of matchings";
  return compare_findings(json_object_get(result, "findings"), truth);
}

static void print_script(const Script *script) {
  for (int rank = 0; rank < script->ranks; rank++) {
    for (const Instruction *at = script->code[rank];
         at < script->code[rank] + script->lengths[rank]; at++)
      printf("  %s(%d,%d)", script_name(at->operation), at->peer, at->tag);
    printf("\n");
  }
}

static void compare(char **paths, uint32_t seed, Tally *tally) {
  Script script = script_from_seed(seed);
  Policy policy = {seed % 4 ? EITHER : seed / 4 % 3, seed % 4 ? EITHER : seed / 12 % 3};
  Behaviours truth;
  if (brute_force(&script, policy, &truth)) {
    json_auto_t *result = check(paths, &script, policy, seed);
    const char *about = disagreement(result, &truth);
    tally->compared++;
    tally->with_deadlock += g_hash_table_size(truth.deadlocks) > 0;
    tally->with_choices += truth.matchings > 1;
    tally->wrong += about != NULL;
    if (about) {
      printf("seed %u, with %d matchings: they disagree on %s\n", seed, truth.matchings, about);
      print_script(&script);
    }
  }
  brute_force_free(&truth);
}

int main(int argc, char **argv) {
  g_assert(argc == 5);
  int first = (int)strtol(argv[3], NULL, 10), count = (int)strtol(argv[4], NULL, 10);
  Tally tally = {0};
  for (int seed = first; seed < first + count; seed++)
    compare(argv + 1, seed, &tally);
  printf("%d programs, %d with a deadlock, %d with several matchings: %d wrong\n", tally.compared,
         tally.with_deadlock, tally.with_choices, tally.wrong);
  // The programs must be of every sort, or agreeing would show little.
  bool is_varied = tally.compared > count / 10 * 9 && tally.with_choices > count / 4 &&
                   tally.with_deadlock > count / 5 && tally.with_deadlock < count / 5 * 4;
  return tally.wrong || !is_varied;
}
