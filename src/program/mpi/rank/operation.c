#include "program/mpi/rank/operation.h"

#include "program/mpi/reduce.h"

const Operation *operation_from(MPI_Op handle, const Datatype *type) {
  if (!reduce_name(handle))
    return handle_find(HANDLE_OPERATION, handle);
  const Basic *basic = basic_at(basic_number(type->object.handle));
  if (!reduce_is_defined(handle, basic))
    entry_fail(MPI_ERR_OP, "with %s, which is not defined for %s", reduce_name(handle),
               basic->name ? basic->name : "a derived datatype");
  if (!reduce_is_supported(basic))
    trouble_unsupported("reduces %s", basic->name);
  return NULL;
}

static void apply(const Operation *operation, Buffer left, Buffer right) {
  int count = (int)right.count;
  MPI_Datatype datatype = right.type->object.handle;
  operation->function((void *)left.address, (void *)right.address, &count, &datatype);
}

// A user's function wants its operands laid out as the datatype says, gaps and all.
static Buffer laid_out_like(Buffer model, void **memory) {
  const Datatype *type = model.type;
  MPI_Aint span = (model.count - 1) * datatype_extent(type);
  MPI_Aint lowest =
      (type->lower < type->true_lower ? type->lower : type->true_lower) + (span < 0 ? span : 0);
  MPI_Aint highest =
      (type->upper > type->true_upper ? type->upper : type->true_upper) + (span > 0 ? span : 0);
  *memory = calloc(highest - lowest, 1);
  model.address = (uintptr_t)*memory - lowest;
  return model;
}

void operation_fold_answer(const Operation *operation, int parts, Buffer result) {
  void *memory[2];
  Buffer operands[2] = {laid_out_like(result, &memory[0]), laid_out_like(result, &memory[1])};
  for (int i = 0; i < parts; i++) {
    buffer_read_answer(operands[i % 2], link_next_part().size);
    if (i)
      apply(operation, operands[1 - i % 2], operands[i % 2]);
  }
  buffer_unpack(result, buffer_packed(operands[1 - parts % 2]), buffer_size(result));
  free(memory[0]);
  free(memory[1]);
}

int PMPI_Reduce_local(const void *inbuf, void *inoutbuf, int count, MPI_Datatype datatype,
                      MPI_Op op) {
  ENTER(Reduce_local);
  Buffer left = buffer_from(inbuf, count, datatype), right = buffer_from(inoutbuf, count, datatype);
  const Operation *operation = operation_from(op, right.type);
  if (buffer_overlaps(left, right))
    entry_fail(MPI_ERR_BUFFER, "with buffers that overlap");
  if (operation) {
    apply(operation, left, right);
    return MPI_SUCCESS;
  }
  size_t size = buffer_size(right);
  void *packed = malloc(size);
  buffer_pack(right, packed);
  reduce_combine(op, basic_at(basic_number(datatype)), buffer_packed(left), packed, size);
  buffer_unpack(right, packed, size);
  free(packed);
  return MPI_SUCCESS;
}

int PMPI_Op_create(MPI_User_function *user_fn, int commute, MPI_Op *op) {
  ENTER(Op_create);
  entry_need((void *)user_fn, "user_fn");
  NEED(op);
  Operation *operation = malloc(sizeof *operation);
  *operation = (Operation){.function = user_fn, .commutes = commute};
  return GIVE(op, handle_open(HANDLE_OPERATION, &operation->object));
}

int PMPI_Op_commutative(MPI_Op op, int *commute) {
  ENTER(Op_commutative);
  return GIVE(commute,
              reduce_name(op) || ((Operation *)handle_find(HANDLE_OPERATION, op))->commutes);
}

int PMPI_Op_free(MPI_Op *op) {
  ENTER(Op_free);
  NEED(op);
  if (reduce_name(*op))
    entry_fail(MPI_ERR_OP, "on a predefined operation");
  return GIVE(op, handle_close(HANDLE_OPERATION, handle_find(HANDLE_OPERATION, *op)));
}
