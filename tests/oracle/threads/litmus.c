#include "litmus.h"

#include <assert.h>

typedef struct {
  uint64_t state;
  int variables, writes;
  int sequential, locks,
      updates; // The chances in ten of each, which differ from program to program.
  bool has_plain;
} Maker;

static int below(Maker *maker, int limit) {
  assert(limit > 0);
  maker->state = maker->state * 6364136223846793005U + 1442695040888963407U;
  return (int)((maker->state >> 33) % limit);
}

static int order_for(Maker *maker, Code code) {
  static const int orders[] = {__ATOMIC_RELAXED, __ATOMIC_ACQUIRE, __ATOMIC_RELEASE,
                               __ATOMIC_ACQ_REL};
  if (below(maker, 10) < maker->sequential || (code == FENCE && below(maker, 2)))
    return __ATOMIC_SEQ_CST;
  return code == STORE ? orders[below(maker, 2) ? 2 : 0]
                       : orders[below(maker, code == LOAD || code == AWAIT ? 2 : 4)];
}

static Instruction access(Maker *maker) {
  static const Code usual[] = {LOAD,  LOAD,  LOAD,  LOAD,  LOAD,  STORE, STORE,
                               STORE, STORE, STORE, FENCE, FENCE, AWAIT};
  Code code = below(maker, 10) < maker->updates ? (Code)(ADD + below(maker, 3))
                                                : usual[below(maker, sizeof usual / sizeof *usual)];
  if (maker->has_plain && !below(maker, 3))
    code = PLAIN_READ + below(maker, 2);
  int place = below(maker, maker->variables), order = order_for(maker, code);
  return (Instruction){code, place, order, 1 << maker->writes++};
}

static int fill(Maker *maker, Instruction *code, int accesses) {
  int length = 0, held[LITMUS_MUTEXES], depth = 0;
  for (int i = 0; i < accesses && length + depth < LITMUS_LENGTH; i++) {
    while (depth < LITMUS_MUTEXES && length + depth + 3 <= LITMUS_LENGTH &&
           below(maker, 10 + 10 * depth) < maker->locks) {
      held[depth] = depth ? held[0] ^ 1 : !below(maker, 3);
      Code how = below(maker, 4) ? LOCK : TRY_LOCK;
      code[length++] = (Instruction){how, LITMUS_VARIABLES + held[depth++], __ATOMIC_ACQUIRE, 1};
    }
    if (i && length + depth + 2 <= LITMUS_LENGTH && !below(maker, 6))
      code[length++] = (Instruction){.code = SKIP_IF_SET};
    code[length++] = access(maker);
    while (depth && (i + 1 == accesses || length + depth == LITMUS_LENGTH || below(maker, 2)))
      code[length++] = (Instruction){UNLOCK, LITMUS_VARIABLES + held[--depth], __ATOMIC_RELEASE, 0};
  }
  return length;
}

Litmus litmus_from_seed(uint32_t seed) {
  static const int sequential[] = {0, 3, 6, 8, 10};
  Maker maker = {.state = seed * 0x9e3779b97f4a7c15U};
  Litmus litmus = {.threads = 2 + below(&maker, LITMUS_THREADS - 1)};
  maker.variables = below(&maker, 6) ? 2 : 1 + 2 * below(&maker, 2);
  maker.sequential = sequential[below(&maker, 5)];
  maker.locks = below(&maker, 3) ? 0 : 4;
  maker.updates = 2 * below(&maker, 3);
  litmus.has_plain = maker.has_plain = !below(&maker, 6);
  int each = (maker.locks ? 6 : 9) / litmus.threads;
  for (int thread = 0; thread < litmus.threads; thread++)
    litmus.lengths[thread] = fill(&maker, litmus.code[thread], each + !below(&maker, 4));
  return litmus;
}

int litmus_next(const Litmus *litmus, int thread, int at, int last) {
  const Instruction *code = litmus->code[thread];
  int next = at + 1;
  if (code[at].code == TRY_LOCK && last)
    while (code[next - 1].code != UNLOCK || code[next - 1].place != code[at].place)
      next++;
  return next + (code[at].code == SKIP_IF_SET && last);
}
