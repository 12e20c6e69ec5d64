#include "spec/csp/whereabouts.h"

typedef struct {
  const Tree *place;
  bool *is_listed;
  VECTOR(int) definitions; // Nearest first.
} Hunt;

static bool are_alike(const Tree *tree, const Tree *place) {
  if (tree->kind != TREE_EVENT || place->kind != TREE_EVENT)
    return tree->snippet && tree->snippet == place->snippet;
  return tree_says(tree, place->text) && tree->parts.count == place->parts.count &&
         !g_strcmp0(tree->sign, place->sign);
}

static void list(Hunt *hunt, int definition) {
  if (!hunt->is_listed[definition])
    VECTOR_PUSH(&hunt->definitions, definition);
  hunt->is_listed[definition] = true;
}

static const Tree *find_in(Hunt *hunt, const Tree *tree) {
  if (tree->kind == TREE_REFERENCE)
    list(hunt, tree->number);
  const Tree *found = are_alike(tree, hunt->place) ? tree : NULL;
  for (int i = 0; !found && tree->kind >= TREE_STOP && i < tree->parts.count; i++)
    found = find_in(hunt, part_of(tree, i));
  return found;
}

const Tree *whereabouts_from(const Design *design, int definition, const Tree *place) {
  g_autofree bool *is_listed = g_new0(bool, design->definitions.count);
  Hunt hunt = {place, .is_listed = is_listed};
  list(&hunt, definition);
  const Tree *found = NULL;
  for (int i = 0; !found && i < hunt.definitions.count; i++)
    found = find_in(&hunt, design->definitions.items[hunt.definitions.items[i]].tree);
  VECTOR_FREE(&hunt.definitions);
  return found ? found : place;
}
