#include "program/mpi/search/signature.h"

#include "program/mpi/basic.h"

#include <inttypes.h>

// Goes round a signature's runs for ever.
typedef struct {
  const Blob *runs;
  size_t next;
  SignatureRun left;
} Reader;

static Reader reader_of(const Run *run, int rank, Shape shape) {
  if (shape.signature < FIRST_MIXED_SIGNATURE)
    return (Reader){.left = {shape.signature, INT64_MAX}};
  return (Reader){.runs =
                      run->ranks[rank].signatures.items[shape.signature - FIRST_MIXED_SIGNATURE]};
}

static void refill(Reader *reader) {
  if (reader->left.count)
    return;
  memcpy(&reader->left, reader->runs->bytes + reader->next, sizeof reader->left);
  reader->next = (reader->next + sizeof reader->left) % reader->runs->size;
}

const char *signature_mismatch(Run *run, int sender, Shape sent, int receiver, Shape expected) {
  if (sent.signature == BASIC_PACKED || expected.signature == BASIC_PACKED)
    return NULL;
  Reader from = reader_of(run, sender, sent), to = reader_of(run, receiver, expected);
  if (from.runs ? from.runs == to.runs : sent.signature == expected.signature)
    return NULL;
  for (int64_t size = MIN(sent.size, expected.size); size > 0;) {
    refill(&from);
    refill(&to);
    if (from.left.basic == BASIC_PACKED || to.left.basic == BASIC_PACKED)
      return NULL;
    if (from.left.basic != to.left.basic)
      return arena_print(&run->arena, "%s as %s", basic_at(from.left.basic)->name,
                         basic_at(to.left.basic)->name);
    int64_t count = MIN(from.left.count, to.left.count);
    from.left.count -= count;
    to.left.count -= count;
    size -= count * basic_at(to.left.basic)->size;
  }
  return NULL;
}

const char *signature_describe(Arena *arena, Shape shape) {
  if (shape.signature >= FIRST_MIXED_SIGNATURE || shape.signature == BASIC_PACKED)
    return arena_print(arena, "%" PRId64 " bytes", shape.size);
  const Basic *basic = basic_at(shape.signature);
  return arena_print(arena, "%" PRId64 " %s", shape.size / basic->size, basic->name);
}
