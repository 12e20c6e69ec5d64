#include "program/mpi/search/fold.h"

#include "program/mpi/reduce.h"

typedef struct {
  const Collective *body;
  const Part *parts;
  size_t size;
  int pairs; // So many leaves at the start of the tree stand for two ranks each.
} Tree;

static void combine(const Tree *tree, const char *left, char *right) {
  reduce_combine(tree->body->operation, basic_at(basic_number(tree->body->datatype)), left, right,
                 tree->size);
}

// `stack` has room for one value at each level, and gets the result at its start.
static void fold(const Tree *tree, int first, int count, char *stack) {
  if (count == 1) {
    int rank = first + MIN(first + 1, tree->pairs);
    memcpy(stack, tree->parts[rank].data->bytes, tree->size);
    if (first < tree->pairs)
      combine(tree, tree->parts[rank - 1].data->bytes, stack);
    return;
  }
  int half = 1 << (g_bit_storage(count - 1) - 1);
  fold(tree, first + half, count - half, stack);
  fold(tree, first, half, stack + tree->size);
  combine(tree, stack + tree->size, stack);
}

// Recursive doubling for MPI_Allreduce, and else a binomial tree.
const Blob *fold_parts(Run *run, const Collective *body) {
  int count = run->parts.count, levels = (int)g_bit_storage(count);
  Tree tree = {body, run->parts.items, run->parts.items[0].data->size,
               body->call == CALL_MPI_Allreduce ? count - (1 << (levels - 1)) : 0};
  g_autofree char *stack = g_malloc_n(levels + 1, tree.size);
  fold(&tree, 0, count - tree.pairs, stack);
  return history_blob(run->history, stack, tree.size);
}
