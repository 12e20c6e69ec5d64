// symmetry.c: each permuted value gets a signature from where it stands in the state. Only the
// permutations that put the signatures into the least order are tried (after Ip and Dill, "Better
// verification through symmetry", 1996).
#include "spec/model/group.h"

#include "base/hash.h"

enum { CACHE_BITS = 15 };

typedef struct {
  Value value, image;
  uint32_t member;
} Permuted;

struct SymmetryCache {
  const Symmetry *group;
  const Object *points;
  // For an interned object: itself, its outline, and then its signatures.
  uint32_t *signatures;
  Permuted permuted[1 << CACHE_BITS];
  VECTOR(uint32_t) candidates;
};

SymmetryCache *symmetry_cache_new(const Symmetry *group) {
  SymmetryCache *cache = g_new0(SymmetryCache, 1);
  cache->group = group;
  cache->points = value_object(group->points);
  cache->signatures = g_new0(uint32_t, (group->point_count + 2UL) << CACHE_BITS);
  return cache;
}

void symmetry_cache_free(SymmetryCache *cache) {
  g_free(cache->signatures);
  VECTOR_FREE(&cache->candidates);
  g_free(cache);
}

static uint32_t mix(uint32_t left, uint32_t right) {
  uint64_t product = ((uint64_t)left << 32 | right) * HASH_MULTIPLIER + 1;
  return (product ^ product >> 29) * HASH_MULTIPLIER >> 32;
}

static int64_t point_of(const SymmetryCache *cache, Value atom) {
  return value_kind(atom) == VALUE_MODEL ? set_index(cache->points, atom) : -1;
}

static uint32_t sign(SymmetryCache *cache, Value value, uint32_t *signatures);

static void add_scaled(uint32_t *sums, const uint32_t *terms, uint32_t count, uint32_t factor) {
  for (uint32_t i = 0; i < count; i++)
    sums[i] += terms[i] ? mix(terms[i], factor) : 0;
}

static uint32_t sign_object(SymmetryCache *cache, const Object *object, uint32_t *signatures) {
  workspace_poll();
  uint32_t count = cache->group->point_count, outline = object->kind;
  uint32_t of_item[count], of_key[count];
  memset(signatures, 0, sizeof of_item);
  for (uint32_t i = 0; i < object->count; i++) {
    uint32_t key = object->kind == VALUE_SET ? 0 : sign(cache, function_key(object, i), of_key);
    uint32_t pair = mix(key, sign(cache, object->items[i], of_item));
    outline += pair;
    add_scaled(signatures, of_item, count, pair);
    if (object->kind == VALUE_FUNCTION)
      add_scaled(signatures, of_key, count, ~pair);
  }
  return outline;
}

// Returns the value's outline: a hash that no permutation changes.
static uint32_t sign(SymmetryCache *cache, Value value, uint32_t *signatures) {
  size_t size = cache->group->point_count * sizeof *signatures;
  if (!value_is_object(value) || value_kind(value) == VALUE_INTEGER) {
    memset(signatures, 0, size);
    int64_t point = point_of(cache, value);
    return point < 0 ? value : (signatures[point] = 1);
  }
  if (value_is_temporary(value))
    return sign_object(cache, value_object(value), signatures);
  size_t index = value * HASH_MULTIPLIER >> (64 - CACHE_BITS);
  uint32_t *entry = &cache->signatures[index * (cache->group->point_count + 2)];
  if (entry[0] == value) {
    memcpy(signatures, entry + 2, size);
  } else {
    entry[1] = sign_object(cache, value_object(value), signatures);
    entry[0] = value;
    memcpy(entry + 2, signatures, size);
  }
  return entry[1];
}

// A member is listed by its images, and its inverse is a member too. So take each list as saying
// which point goes to each place.
static int compare_orders(const uint8_t *one, const uint8_t *other, const uint32_t *signatures) {
  for (; *one; one++, other++)
    if (signatures[*one - 1] != signatures[*other - 1])
      return signatures[*one - 1] < signatures[*other - 1] ? -1 : 1;
  return 0;
}

static void find_candidates(SymmetryCache *cache, const Value *variables, int count,
                            bool wants_least) {
  const Symmetry *group = cache->group;
  uint32_t signatures[GROUP_MOST_POINTS] = {0}, of_variable[GROUP_MOST_POINTS];
  for (int i = 0; i < count && !wants_least; i++) {
    sign(cache, variables[i], of_variable);
    add_scaled(signatures, of_variable, group->point_count, i);
  }
  cache->candidates.count = 0;
  for (int i = 0; i < group->members.count; i++) {
    int order = i ? compare_orders(group->members.items[i],
                                   group->members.items[cache->candidates.items[0]], signatures)
                  : 0;
    if (order < 0)
      cache->candidates.count = 0;
    if (order <= 0)
      VECTOR_PUSH(&cache->candidates, i);
  }
}

static Value permute(SymmetryCache *cache, Value value, uint32_t member);

static Value permute_object(SymmetryCache *cache, Value value, uint32_t member) {
  const Object *object = value_object(value);
  Value domain = object->domain ? permute(cache, object->domain, member) : VALUE_NONE;
  Value image = value_new(object->kind, object->count, domain);
  for (uint32_t i = 0; i < object->count; i++) {
    int64_t place =
        domain ? set_index(value_object(domain), permute(cache, function_key(object, i), member))
               : i;
    value_items(image)[place] = permute(cache, object->items[i], member);
  }
  return object->kind == VALUE_SET ? set_of_list(&(ValueList){image, object->count, object->count})
                                   : image;
}

static Value permute(SymmetryCache *cache, Value value, uint32_t member) {
  if (!value_is_object(value) || value_kind(value) == VALUE_INTEGER) {
    int64_t point = point_of(cache, value);
    const char *sources = (const char *)cache->group->members.items[member];
    return point < 0 ? value : cache->points->items[strchr(sources, (int)point + 1) - sources];
  }
  if (value_is_temporary(value))
    return permute_object(cache, value, member);
  Permuted *entry =
      &cache->permuted[((uint64_t)member << 32 | value) * HASH_MULTIPLIER >> (64 - CACHE_BITS)];
  if (entry->value != value || entry->member != member)
    *entry = (Permuted){value, value_intern(permute_object(cache, value, member)), member};
  return entry->image;
}

void symmetry_choose(SymmetryCache *cache, const Value *variables, int count, bool wants_least,
                     Value *chosen) {
  find_candidates(cache, variables, count, wants_least);
  VECTOR_EACH(member, &cache->candidates) {
    int order = member == cache->candidates.items ? -1 : 0;
    for (int i = 0; i < count && order <= 0; i++) {
      Value image = *member ? permute(cache, variables[i], *member) : variables[i];
      order = order ? order : value_compare(image, chosen[i]);
      if (order < 0)
        chosen[i] = image;
    }
  }
}
