#include "search/divergence.h"

static void get_labels(Model *model, Graph *graph) {
  (void)model;
  static const uint64_t is_hidden[] = {1, 0};
  graph->label_count = 2;
  graph->label_words = 1;
  graph->labels = is_hidden;
}

void divergence_look_for(Model *model, Fault *fault, Arena *arena) {
  const Formula *for_ever = formula_new(arena, FORMULA_ALWAYS, formula_atom(arena, 0), NULL);
  model->get_labels = get_labels;
  model->fairness = formula_new(arena, FORMULA_TRUE, NULL, NULL);
  ARENA_PUSH(arena, &model->goals,
             (Goal){formula_new(arena, FORMULA_EVENTUALLY, for_ever, NULL), fault});
}
