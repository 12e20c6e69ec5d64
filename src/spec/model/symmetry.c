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

// Which of some members give a value its least image. Those have a bit each.
typedef struct {
  uint64_t members, winners;
  Value value, image;
} Contest;

struct SymmetryCache {
  const Symmetry *group;
  const Object *points;
  // For an interned object: itself, its outline, and then its signatures.
  uint32_t *signatures;
  Permuted permuted[1 << CACHE_BITS];
  Contest contests[1 << CACHE_BITS];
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

static inline int64_t point_of(const SymmetryCache *cache, Value atom) {
  if (value_is_object(atom) || value_kind(atom) != VALUE_MODEL)
    return -1;
  for (uint32_t i = 0; i < cache->points->count; i++)
    if (cache->points->items[i] == atom)
      return i;
  return -1;
}

// A hash of a value that no permutation changes. Its lowest bit tells whether any may move it, and
// only then does the value have signatures.
typedef uint32_t Outline;

static Outline sign_object(SymmetryCache *cache, Value value, uint32_t *signatures);

static inline Outline sign(SymmetryCache *cache, Value value, uint32_t *signatures) {
  if (value_is_object(value))
    return sign_object(cache, value, signatures);
  int64_t point = point_of(cache, value);
  for (int64_t i = 0; point >= 0 && i < cache->group->point_count; i++)
    signatures[i] = i == point;
  return point < 0 ? value << 1 : 1;
}

static inline void add_scaled(uint32_t *sums, const uint32_t *terms, uint32_t count,
                              uint32_t factor) {
  for (uint32_t i = 0; i < count; i++)
    sums[i] += (terms[i] ^ terms[i] >> 15) * (factor | 1);
}

static Outline sign_items(SymmetryCache *cache, const Object *object, uint32_t *signatures) {
  workspace_poll();
  uint32_t count = cache->group->point_count, sum = object->kind, moves = 0;
  uint32_t of_item[count], of_key[count];
  bool keys_move = object->domain && sign(cache, object->domain, of_key) & 1;
  for (uint32_t i = 0; i < count; i++)
    signatures[i] = of_item[i] = of_key[i] = 0;
  for (uint32_t i = 0; object->kind != VALUE_INTEGER && i < object->count; i++) {
    Outline key = keys_move                   ? sign(cache, function_key(object, i), of_key)
                  : object->kind == VALUE_SET ? 0
                                              : 2 * i;
    Outline item = sign(cache, object->items[i], of_item);
    uint32_t pair = mix(key, item);
    sum += pair;
    moves |= key | item;
    if (item & 1)
      add_scaled(signatures, of_item, count, pair);
    if (key & 1)
      add_scaled(signatures, of_key, count, ~pair);
  }
  return sum << 1 | (moves & 1);
}

static const uint32_t *entry_for(SymmetryCache *cache, Value interned) {
  uint32_t count = cache->group->point_count;
  uint32_t *entry =
      &cache->signatures[(interned * HASH_MULTIPLIER >> (64 - CACHE_BITS)) * (count + 2)];
  if (entry[0] != interned) {
    uint32_t signatures[count];
    entry[1] = sign_items(cache, value_object(interned), signatures);
    entry[0] = interned;
    memcpy(entry + 2, signatures, sizeof signatures);
  }
  return entry;
}

static Outline sign_object(SymmetryCache *cache, Value value, uint32_t *signatures) {
  if (value_is_temporary(value))
    return sign_items(cache, value_object(value), signatures);
  const uint32_t *entry = entry_for(cache, value);
  for (uint32_t i = 0; entry[1] & 1 && i < cache->group->point_count; i++)
    signatures[i] = entry[2 + i];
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
  uint32_t signatures[group->point_count], of_variable[group->point_count];
  memset(signatures, 0, sizeof signatures);
  memset(of_variable, 0, sizeof of_variable);
  for (int i = 0; i < count && !wants_least; i++)
    if (sign(cache, variables[i], of_variable) & 1)
      add_scaled(signatures, of_variable, group->point_count, mix(i, 0));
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
  bool keys_move = object->domain && entry_for(cache, object->domain)[1] & 1;
  Value domain = keys_move ? permute(cache, object->domain, member) : object->domain;
  Value image = value_new(object->kind, object->count, domain);
  for (uint32_t i = 0; i < object->count; i++) {
    int64_t place =
        keys_move ? set_index(value_object(domain), permute(cache, function_key(object, i), member))
                  : i;
    Value item = object->items[i];
    value_items(image)[place] = value_is_small(item) ? item : permute(cache, item, member);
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
  if (!(entry_for(cache, value)[1] & 1))
    return value;
  Permuted *entry =
      &cache->permuted[((uint64_t)member << 32 | value) * HASH_MULTIPLIER >> (64 - CACHE_BITS)];
  if (entry->value != value || entry->member != member)
    *entry = (Permuted){value, value_intern(permute_object(cache, value, member)), member};
  return entry->image;
}

static Value least_image(SymmetryCache *cache, Value value);

// Keeps the candidates that give the least image. The losing images are never interned.
static Value hold_contest(SymmetryCache *cache, Value value) {
  bool is_object = value_is_object(value) && value_kind(value) != VALUE_INTEGER;
  // Functions are ordered by their domains first.
  if (is_object && value_object(value)->domain)
    least_image(cache, value_object(value)->domain);
  Value least = VALUE_NONE;
  int count = 0;
  VECTOR_EACH(member, &cache->candidates) {
    Value image = !*member    ? value
                  : is_object ? permute_object(cache, value, *member)
                              : permute(cache, value, *member);
    int order = count ? value_compare(image, least) : -1;
    if (order < 0) {
      least = image;
      count = 0;
    }
    if (order <= 0)
      cache->candidates.items[count++] = *member;
  }
  cache->candidates.count = count;
  return least;
}

static uint64_t candidate_bits(const SymmetryCache *cache) {
  uint64_t bits = 0;
  VECTOR_EACH(member, &cache->candidates)
    bits |= 1ULL << *member;
  return bits;
}

static Value least_image(SymmetryCache *cache, Value value) {
  if (cache->candidates.count == 1)
    return *cache->candidates.items ? permute(cache, value, *cache->candidates.items) : value;
  bool is_interned = value_is_object(value) && !value_is_temporary(value);
  if (value_is_small(value) || (is_interned && !(entry_for(cache, value)[1] & 1)))
    return value;
  if (!is_interned || cache->group->members.count > 64)
    return hold_contest(cache, value);
  uint64_t members = candidate_bits(cache);
  Contest *contest =
      &cache->contests[(members * HASH_MULTIPLIER + value) * HASH_MULTIPLIER >> (64 - CACHE_BITS)];
  if (contest->value != value || contest->members != members) {
    Value image = value_intern(hold_contest(cache, value));
    *contest = (Contest){members, candidate_bits(cache), value, image};
  }
  cache->candidates.count = 0;
  for (uint64_t left = contest->winners; left; left &= left - 1)
    cache->candidates.items[cache->candidates.count++] = __builtin_ctzll(left);
  return contest->image;
}

void symmetry_choose(SymmetryCache *cache, const Value *variables, int count, bool wants_least,
                     Value *chosen) {
  find_candidates(cache, variables, count, wants_least);
  for (int i = 0; i < count; i++)
    chosen[i] = least_image(cache, variables[i]);
}
