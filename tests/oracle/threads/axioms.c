#include "axioms.h"

#include <string.h>

typedef struct {
  int size;
  uint64_t rows[MOST_EVENTS];
} Relation;

// Declares the relation of all pairs of events, a and b, that meet the condition.
#define RELATION(name, condition) \
  Relation name = {.size = execution->count}; \
  for (const Node *a = execution->nodes; a < execution->nodes + execution->count; a++) \
    for (const Node *b = execution->nodes; b < execution->nodes + execution->count; b++) \
  (name).rows[a - execution->nodes] |= (uint64_t)(bool)(condition) << (b - execution->nodes)
#define SET(name, condition) RELATION(name, a == b && (condition))

static Relation either(Relation one, Relation other) {
  for (int i = 0; i < one.size; i++)
    one.rows[i] |= other.rows[i];
  return one;
}

static Relation both(Relation one, Relation other) {
  for (int i = 0; i < one.size; i++)
    one.rows[i] &= other.rows[i];
  return one;
}

static Relation then(Relation one, Relation other) {
  Relation result = {.size = one.size};
  for (int i = 0; i < one.size; i++)
    for (uint64_t row = one.rows[i]; row; row &= row - 1)
      result.rows[i] |= other.rows[__builtin_ctzll(row)];
  return result;
}

static Relation maybe(Relation relation) {
  for (int i = 0; i < relation.size; i++)
    relation.rows[i] |= 1UL << i;
  return relation;
}

static Relation closure(Relation relation) {
  for (int via = 0; via < relation.size; via++)
    for (int i = 0; i < relation.size; i++)
      relation.rows[i] |= relation.rows[i] >> via & 1 ? relation.rows[via] : 0;
  return relation;
}

static bool is_irreflexive(Relation relation) {
  for (int i = 0; i < relation.size; i++)
    if (relation.rows[i] >> i & 1)
      return false;
  return true;
}

static bool is_acyclic(Relation relation) {
  return is_irreflexive(closure(relation));
}

typedef struct {
  Relation sb, rf, mo, rb, rmw, same_place;
} Basics;

static int rank_read_by(const Execution *execution, const Node *read) {
  return read->source == INITIAL ? 0 : execution->nodes[read->source].rank;
}

static Basics basics_of(const Execution *execution) {
  RELATION(sb, a->thread == b->thread && a < b);
  RELATION(rf, b->reads && b->source == a - execution->nodes);
  RELATION(same_place, (a->reads || a->writes) && (b->reads || b->writes) && a->place == b->place);
  RELATION(mo, a->writes && b->writes && a->place == b->place && a->rank < b->rank);
  RELATION(rb,
           a->reads && b->writes && a->place == b->place && rank_read_by(execution, a) < b->rank);
  RELATION(rmw, a->reads && b->writes && a->thread == b->thread && a->at == b->at);
  return (Basics){sb, rf, mo, rb, rmw, same_place};
}

// Under tso and sc, every atomic access synchronises.
static Relation happens_before(const Execution *execution, const Basics *r, Model model) {
  SET(releases, model != RC11 || a->order >= __ATOMIC_RELEASE);
  SET(acquires, model != RC11 || (a->order != __ATOMIC_RELAXED && a->order != __ATOMIC_RELEASE));
  SET(fences, a->code == FENCE);
  SET(writes, a->writes);
  // The release sequence is that of C++20.
  Relation rs = then(writes, maybe(closure(then(r->rf, r->rmw))));
  Relation from = then(releases, maybe(then(fences, r->sb))),
           to = then(maybe(then(r->sb, fences)), acquires);
  return closure(either(r->sb, then(then(from, rs), then(r->rf, to))));
}

// Lahav, Vafeiadis, Kang, Hur and Dreyer, "Repairing sequential consistency in C/C++11", PLDI 2017.
static bool rc11_allows(const Execution *execution, const Basics *r) {
  Relation hb = happens_before(execution, r, RC11),
           eco = closure(either(r->rf, either(r->mo, r->rb)));
  SET(sequential, a->order == __ATOMIC_SEQ_CST);
  SET(fences, a->order == __ATOMIC_SEQ_CST && a->code == FENCE);
  RELATION(apart, a->thread == b->thread && a < b &&
                      (a->place != b->place || a->code == FENCE || b->code == FENCE));
  Relation scb = either(either(r->sb, then(apart, then(hb, apart))),
                        either(both(hb, r->same_place), either(r->mo, r->rb)));
  Relation base =
      then(either(sequential, then(fences, hb)), then(scb, either(sequential, then(hb, fences))));
  Relation fenced = then(fences, then(either(hb, then(hb, then(eco, hb))), fences));
  return is_irreflexive(then(hb, maybe(eco))) && is_acyclic(either(base, fenced));
}

// What compilers for x86 make a locked instruction or a fence of.
static bool is_barrier(const Node *node) {
  return node->code == STORE || node->code == FENCE
             ? node->order == __ATOMIC_SEQ_CST
             : node->code != LOAD && node->code != AWAIT && node->code < PLAIN_READ;
}

// Alglave, Maranget and Tautschnig, "Herding cats", TOPLAS 2014.
static bool tso_allows(const Execution *execution, const Basics *r) {
  RELATION(kept, a->thread == b->thread && a < b &&
                     (is_barrier(a) || is_barrier(b) || (a->reads && (b->reads || b->writes)) ||
                      (a->writes && b->writes)));
  RELATION(external, a->thread != b->thread);
  Relation overwriting = either(r->mo, r->rb);
  return is_acyclic(either(both(r->sb, r->same_place), either(r->rf, overwriting))) &&
         is_acyclic(either(kept, either(both(r->rf, external), overwriting)));
}

bool axioms_allow(const Execution *execution, Model model) {
  Basics r = basics_of(execution);
  Relation split_updates = both(r.rmw, then(r.rb, r.mo)), none = {0};
  if (memcmp(split_updates.rows, none.rows, sizeof none.rows) != 0)
    return false;
  return model == RC11  ? rc11_allows(execution, &r)
         : model == TSO ? tso_allows(execution, &r)
                        : is_acyclic(either(either(r.sb, r.rf), either(r.mo, r.rb)));
}

bool axioms_find_race(const Execution *execution, Model model) {
  Basics r = basics_of(execution);
  Relation hb = happens_before(execution, &r, model);
  RELATION(conflict,
           a != b && a->code == PLAIN_WRITE && b->code >= PLAIN_READ && a->place == b->place);
  for (int i = 0; i < execution->count; i++)
    for (int j = 0; j < execution->count; j++)
      if (conflict.rows[i] >> j & 1 && !(hb.rows[i] >> j & 1) && !(hb.rows[j] >> i & 1))
        return true;
  return false;
}
