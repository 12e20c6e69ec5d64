#include "spec/tla/order.h"

#include "spec/value/value.h"

// What TLC meets in its own standard modules, whose parameters are not named as ours are.
static const struct {
  const char *module, *needs, *words;
} standard[] = {
    {"Naturals", "", "Naturals Nat a b n"},
    {"Integers", "Naturals", "Integers Naturals Int a 0"},
    {"Sequences", "Naturals",
     "Sequences Naturals Seq S 1 n Nat Len s t i Append e Head Tail SubSeq m SelectSeq Test F 0"},
    {"FiniteSets", "Naturals Sequences",
     "FiniteSets Naturals Sequences IsFiniteSet S seq Seq s n 1 Len Cardinality CS T 0 x"},
    {"Bags", "TLC Naturals",
     "Bags TLC Naturals IsABag B n Nat 0 BagToSet SetToBag S e 1 BagIn EmptyBag B1 B2 d Sum f DSum "
     "elt BagUnion SubBag RemoveFromDom x y Combine BagSet i Biggest Range r s RSB BB BagOfAll F "
     "BagCardinality CopiesIn"},
    {"TLC", "Naturals Sequences FiniteSets",
     "TLC Naturals Sequences FiniteSets Print out val PrintT Assert v JavaTime n Nat TLCGet i "
     "TLCSet d e x f g Permutations S w SortSeq s Op Perm p 1 Len j RandomElement Any ToString a b "
     "TLCEval"},
};

typedef struct {
  Loader *loader;
  Words parsed, visited;
} Tour;

void order_meet_value(const Expression *value) {
  if (value->text && value->kind != EXPRESSION_NUMBER)
    value_of_string(value->text);
  VECTOR_EACH(inner, &value->operands)
    order_meet_value(*inner);
}

static void add_words(Arena *arena, Words *list, const char *words) {
  g_auto(GStrv) split = g_strsplit(words, " ", -1);
  for (char **word = split; *word; word++)
    ARENA_PUSH(arena, list, g_intern_string(*word));
}

static Words standard_words(Arena *arena, const Module *module, bool wants_needs) {
  Words words = {0};
  for (size_t i = 0; module->span.source->is_bundled && i < G_N_ELEMENTS(standard); i++)
    if (!strcmp(standard[i].module, module->name))
      add_words(arena, &words, wants_needs ? standard[i].needs : standard[i].words);
  return words;
}

// A module that is not found may be a nested one. If not, the resolver says so.
static Module *parse(Tour *tour, const char *name, Span wanted_at) {
  Arena *arena = &tour->loader->result->arena;
  Module *module = loader_find(tour->loader, name, wanted_at);
  if (!module || words_contain(&tour->parsed, name))
    return module;
  ARENA_PUSH(arena, &tour->parsed, name);
  Words words = standard_words(arena, module, false);
  VECTOR_EACH(word, &words)
    value_of_string(*word);
  return module;
}

static void visit(Tour *tour, const Module *module) {
  if (!module || words_contain(&tour->visited, module->name))
    return;
  workspace_poll();
  Arena *arena = &tour->loader->result->arena;
  ARENA_PUSH(arena, &tour->visited, module->name);
  Words needs = standard_words(arena, module, true);
  if (!needs.count)
    needs = module->needs;
  VECTOR_EACH(name, &needs)
    parse(tour, *name, module->span);
  VECTOR_EACH(name, &needs)
    visit(tour, parse(tour, *name, module->span));
}

void order_parse_all(Loader *loader, Module *root) {
  visit(&(Tour){.loader = loader}, root);
}
