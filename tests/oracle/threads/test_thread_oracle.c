// Compares everyway with the axioms: test_thread_oracle EVERYWAY INTERPRETER FIRST_SEED COUNT
#include "brute_force.h"

#include <jansson.h>
#include <stdio.h>

static const char *const MODELS[] = {"rc11", "tso", "sc"};

// With hangs ignored, the search goes on to its end, and its outputs can be compared too.
typedef enum { STOPS_AT_HANGS, IGNORES_HANGS, BOUNDED, RANDOM } Way;
static const char *const WAYS[] = {"", "--ignore deadlock --ignore livelock", "--preemptions 1",
                                   "--random 40"};

static json_t *check(char **paths, Model model, uint32_t seed, Way way) {
  g_autofree char *everyway = g_shell_quote(paths[0]), *interpreter = g_shell_quote(paths[1]),
                  *output = NULL;
  g_autofree char *command =
      g_strdup_printf("%s check --json --memory-model %s --workers %d %s %s -- %u", everyway,
                      MODELS[model], seed % 7 ? 1 : 3, WAYS[way], interpreter, seed);
  g_spawn_command_line_sync(command, &output, NULL, NULL, NULL);
  return json_loads(output ? output : "", 0, NULL);
}

static const char *text_of(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static json_int_t count_of(const json_t *result, const char *key) {
  return json_integer_value(json_object_get(json_object_get(result, "stats"), key));
}

static const char *disagreement(const json_t *result, const Behaviours *truth, Way way) {
  const json_t *outputs = json_object_get(result, "outputs");
  const char *kind = text_of(json_array_get(json_object_get(result, "findings"), 0), "kind");
  if (*kind)
    return (g_str_has_suffix(kind, "lock") ? truth->can_hang
                                           : truth->can_race && !strcmp(kind, "data-race"))
               ? NULL
               : "a false finding";
  for (size_t i = 0; i < json_array_size(outputs); i++)
    if (!g_hash_table_contains(truth->outputs, json_string_value(json_array_get(outputs, i))))
      return "an output that cannot happen";
  if (way >= BOUNDED)
    return g_str_has_prefix(text_of(result, "reason"), "only") ? NULL : "the reason for stopping";
  if (truth->can_race || truth->can_hang != (count_of(result, "ignored") > 0))
    return "a missed finding";
  if (strcmp(text_of(result, "verdict"), "holds") != 0)
    return "an unfinished search";
  if (count_of(result, "outputs") != g_hash_table_size(truth->outputs))
    return "the number of outputs";
  return truth->can_hang || count_of(result, "executions") == truth->executions
             ? NULL
             : "the number of executions";
}

static void print_program(const Litmus *litmus) {
  static const char *const names[] = {"load", "store", "add", "exchange", "swap", "fence", "await",
                                      "skip", "lock",  "try", "unlock",   "read", "write"};
  for (int thread = 0; thread < litmus->threads; thread++) {
    for (const Instruction *it = litmus->code[thread];
         it < litmus->code[thread] + litmus->lengths[thread]; it++)
      printf("  %s(%c,%d)", names[it->code], "xyzmn"[it->place], it -> order);
    printf("\n");
  }
}

int main(int argc, char **argv) {
  g_assert(argc == 5);
  int first = (int)strtol(argv[3], NULL, 10), count = (int)strtol(argv[4], NULL, 10);
  int compared = 0, hanging = 0, racing = 0, wrong = 0;
  long executions = 0;
  for (int seed = first; seed < first + count; seed++) {
    Litmus litmus = litmus_from_seed(seed);
    Model model = seed % 5 < 3 ? RC11 : seed % 5 - 2;
    Behaviours truth;
    if (brute_force(&litmus, model, &truth)) {
      Way way = seed % 2 + (seed % 11 ? STOPS_AT_HANGS : BOUNDED);
      json_auto_t *result = check(argv + 1, model, seed, way);
      const char *about = disagreement(result, &truth, way);
      compared++;
      executions += truth.executions;
      hanging += truth.can_hang;
      racing += truth.can_race;
      wrong += about != NULL;
      if (about) {
        printf("seed %d, with %d executions under %s: %s\n", seed, truth.executions, MODELS[model],
               about);
        print_program(&litmus);
      }
    }
    g_hash_table_unref(truth.outputs);
  }
  printf("%d programs with %ld executions, %d that can hang, %d with a race: %d wrong\n", compared,
         executions, hanging, racing, wrong);
  // The programs must be of every sort, or agreeing would show little.
  return wrong || compared < count / 10 * 8 || executions < 20L * count || !hanging || !racing;
}
