#include "spec/model/group.h"

#include "spec/value/print.h"
#include "spec/value/refuse.h"

static Value points_of(Result *result, const Node *node, const Object *permutations) {
  Value points = set_of_items(0, NULL);
  for (uint32_t i = 0; i < permutations->count; i++) {
    Value permutation = permutations->items[i];
    const Object *images = value_is_function(permutation) ? function_object(permutation) : NULL;
    bool is_good = images && value_equal(set_of_items(images->count, images->items),
                                         function_domain(permutation));
    for (uint32_t j = 0; is_good && j < images->count; j++)
      is_good = value_kind(images->items[j]) == VALUE_MODEL;
    if (!is_good)
      refuse(result, node->span, "a SYMMETRY must be permutations of model values, but has %s",
             print_brief(permutation));
    for (uint32_t j = 0; j < images->count; j++)
      if (images->items[j] != function_key(images, j))
        points = set_union(points, set_of_items(1, &images->items[j]));
  }
  return value_intern(points);
}

// Points count from 1 here, so that a member is a string.
static bool add_member(Symmetry *group, const uint8_t *member) {
  if (g_hash_table_contains(group->known, member))
    return false;
  VECTOR_PUSH(&group->members, (uint8_t *)g_strdup((const char *)member));
  g_hash_table_add(group->known, *VECTOR_LAST(&group->members));
  return true;
}

static void close_under(Symmetry *group, const uint8_t *const *generators, int count) {
  uint8_t product[GROUP_MOST_POINTS + 1] = {0};
  for (int i = 0; i < group->members.count && group->members.count <= GROUP_MOST_MEMBERS; i++)
    for (int j = 0; j < count; j++) {
      for (uint32_t point = 0; point < group->point_count; point++)
        product[point] = generators[j][group->members.items[i][point] - 1];
      add_member(group, product);
    }
}

// Each new generator at least doubles the group, so there are few of them.
static void generate(Symmetry *group, const Object *permutations) {
  const Object *points = value_object(group->points);
  const uint8_t *generators[32];
  int count = 0;
  uint8_t member[GROUP_MOST_POINTS + 1] = {0};
  for (uint32_t point = 0; point < points->count; point++)
    member[point] = point + 1;
  add_member(group, member);
  for (uint32_t i = 0; i < permutations->count && group->members.count <= GROUP_MOST_MEMBERS; i++) {
    for (uint32_t point = 0; point < points->count; point++) {
      Value image = function_find(permutations->items[i], points->items[point]);
      member[point] = 1 + (image ? set_index(points, image) : point);
    }
    if (add_member(group, member)) {
      generators[count++] = *VECTOR_LAST(&group->members);
      close_under(group, generators, count);
    }
  }
}

Symmetry *symmetry_new(Result *result, const Node *node) {
  const Object *permutations = set_object(value_intern(node_evaluate(node)));
  Value points = points_of(result, node, permutations);
  uint32_t count = value_object(points)->count;
  if (!count)
    return NULL;
  Symmetry *group = g_new(Symmetry, 1);
  *group = (Symmetry){points, count,
                      .known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  if (count <= GROUP_MOST_POINTS)
    generate(group, permutations);
  if (count <= GROUP_MOST_POINTS && group->members.count <= GROUP_MOST_MEMBERS)
    return group;
  symmetry_free(group);
  refuse(result, node->span, "a SYMMETRY may have at most %d permutations of %d values",
         GROUP_MOST_MEMBERS, GROUP_MOST_POINTS);
}

void symmetry_free(Symmetry *group) {
  g_hash_table_unref(group->known);
  VECTOR_FREE(&group->members);
  g_free(group);
}
