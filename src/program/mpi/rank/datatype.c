#include "program/mpi/rank/datatype.h"

#include "program/mpi/basic.h"

#include <limits.h>

enum { MOST_PIECES = 1 << 26 };

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

Datatype *datatype_begin(int combiner) {
  Datatype *type = calloc(1, sizeof *type);
  type->alignment = 1;
  type->recipe.combiner = combiner;
  return type;
}

static void check_pieces(int count) {
  if (count >= MOST_PIECES)
    trouble_unsupported("makes a datatype of more than %d separate pieces", MOST_PIECES);
}

static void add_run(Signature *signature, SignatureRun run) {
  check_pieces(signature->runs.count);
  if (signature->runs.count && VECTOR_LAST(&signature->runs)->basic == run.basic)
    VECTOR_LAST(&signature->runs)->count += run.count;
  else
    VECTOR_PUSH(&signature->runs, run);
  signature->size += run.count * basic_at(run.basic)->size;
}

static void add_periods(Signature *signature, const Signature *period, MPI_Aint size) {
  if (period->runs.count == 1) {
    int64_t basic = period->runs.items[0].basic;
    add_run(signature, (SignatureRun){basic, size / basic_at(basic)->size});
    return;
  }
  for (; size > 0; size -= period->size)
    VECTOR_EACH(run, &period->runs)
      add_run(signature, *run);
}

// Blocks of one older type share its period. Only a mixture is written out.
static void add_signature(Datatype *type, const Signature *added, MPI_Aint size) {
  if (!type->size)
    type->signature = *added;
  if (type->signature.runs.items == added->runs.items)
    return;
  if (!type->has_own_signature) {
    Signature shared = type->signature;
    type->signature = (Signature){0};
    type->has_own_signature = true;
    add_periods(&type->signature, &shared, type->size);
  }
  add_periods(&type->signature, added, size);
}

static void add_stretch(Datatype *type, Stretch stretch) {
  check_pieces(type->stretches.count);
  Stretch *last = type->stretches.count ? VECTOR_LAST(&type->stretches) : NULL;
  if (last && last->offset + last->size == stretch.offset)
    last->size += stretch.size;
  else
    VECTOR_PUSH(&type->stretches, stretch);
}

static void add_stretches(Datatype *type, MPI_Aint offset, MPI_Aint count, const Datatype *old) {
  if (old->stretches.count == 1 && old->size == datatype_extent(old)) {
    add_stretch(type, (Stretch){offset + old->true_lower, count * old->size});
    return;
  }
  for (MPI_Aint i = 0; i < count; i++)
    VECTOR_EACH(stretch, &old->stretches)
      add_stretch(type,
                  (Stretch){offset + i * datatype_extent(old) + stretch->offset, stretch->size});
}

// A bound that was set by hand outranks those that follow from data: section 5.1.6 of MPI 4.0.
static void widen_bounds(Datatype *type, MPI_Aint first, MPI_Aint last, const Datatype *old) {
  MPI_Aint lower = first + old->lower, upper = last + old->upper;
  if (!type->has_blocks || old->has_set_lower > type->has_set_lower)
    type->lower = lower;
  else if (old->has_set_lower == type->has_set_lower)
    type->lower = LESSER(type->lower, lower);
  if (!type->has_blocks || old->has_set_upper > type->has_set_upper)
    type->upper = upper;
  else if (old->has_set_upper == type->has_set_upper)
    type->upper = GREATER(type->upper, upper);
  type->has_blocks = true;
  type->has_set_lower |= old->has_set_lower;
  type->has_set_upper |= old->has_set_upper;
}

void datatype_add_block(Datatype *type, MPI_Aint offset, MPI_Aint count, const Datatype *old) {
  entry_need_not_negative(count, "block length", MPI_ERR_ARG);
  if (!count || !old->has_blocks)
    return;
  MPI_Aint end = offset + (count - 1) * datatype_extent(old);
  MPI_Aint first = LESSER(offset, end), last = GREATER(offset, end);
  widen_bounds(type, first, last, old);
  if (!old->size)
    return;
  type->true_lower =
      type->size ? LESSER(type->true_lower, first + old->true_lower) : first + old->true_lower;
  type->true_upper =
      type->size ? GREATER(type->true_upper, last + old->true_upper) : last + old->true_upper;
  type->alignment = GREATER(type->alignment, old->alignment);
  add_stretches(type, offset, count, old);
  add_signature(type, &old->signature, count * old->size);
  type->size += count * old->size;
}

void datatype_set_bounds(Datatype *type, MPI_Aint lower, MPI_Aint extent) {
  type->lower = lower;
  type->upper = lower + extent;
  type->has_blocks = type->has_set_lower = type->has_set_upper = true;
}

void datatype_pad(Datatype *type) {
  if (!type->has_set_lower && !type->has_set_upper && datatype_extent(type) % type->alignment)
    type->upper += type->alignment - datatype_extent(type) % type->alignment;
}

int datatype_open(Datatype *type, MPI_Datatype *newtype) {
  return GIVE(newtype, handle_open(HANDLE_DATATYPE, &type->object));
}

static void describe_single(Datatype *type, const Basic *basic, int number) {
  type->size = type->upper = type->true_upper = basic->size;
  type->alignment = basic->form == FORM_COMPLEX ? basic->size / 2 : GREATER(basic->size, 1);
  type->has_blocks = true;
  type->has_set_lower = basic->handle == MPI_LB;
  type->has_set_upper = basic->handle == MPI_UB;
  if (basic->size) {
    add_stretch(type, (Stretch){0, basic->size});
    add_run(&type->signature, (SignatureRun){number, 1});
  }
}

static void describe_pair(Datatype *type, const Datatype *value, const Datatype *index) {
  datatype_add_block(type, 0, 1, value);
  datatype_add_block(type, GREATER(value->size, index->alignment), 1, index);
  datatype_pad(type);
}

Datatype *datatype_from(MPI_Datatype handle) {
  static Datatype *predefined[BASIC_COUNT];
  int number = basic_number(handle);
  if (!number)
    return handle_find(HANDLE_DATATYPE, handle);
  if (predefined[number])
    return predefined[number];
  const Basic *basic = basic_at(number);
  Datatype *type = predefined[number] = datatype_begin(MPI_COMBINER_NAMED);
  if (basic->family == FAMILY_PAIR)
    describe_pair(type, datatype_from(basic->value), datatype_from(basic->index));
  else
    describe_single(type, basic, number);
  type->object.handle = handle;
  type->attributes.name = basic->name;
  type->is_committed = true;
  return type;
}

int64_t datatype_signature_number(Datatype *type) {
  static int64_t next_number = FIRST_MIXED_SIGNATURE;
  Signature *signature = &type->signature;
  if (signature->runs.count <= 1)
    return signature->runs.count ? signature->runs.items[0].basic : BASIC_PACKED;
  if (!signature->number) {
    signature->number = next_number++;
    link_emit(&(Record){RECORD_SIGNATURE, .data = signature->runs.items,
                        .data_size = signature->runs.count * sizeof(SignatureRun)});
  }
  return signature->number;
}

int64_t datatype_elements_in(const Datatype *type, int64_t size) {
  const Signature *signature = &type->signature;
  if (!signature->size)
    return size ? MPI_UNDEFINED : 0;
  int64_t periods = size / signature->size, rest = size % signature->size, elements = 0;
  VECTOR_EACH(run, &signature->runs) {
    int element_size = basic_at(run->basic)->size;
    int64_t more = LESSER(run->count, rest / element_size);
    elements += periods * run->count + more;
    rest -= more * element_size;
    if (rest && more < run->count)
      return MPI_UNDEFINED;
  }
  return elements;
}
