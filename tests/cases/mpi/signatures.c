// check: -n 2 -- same
// expect: holds prints="count -32766, elements 4"
// check: -n 2 -- packed
// expect: holds
// check: -n 2 -- swapped
// expect: misuse says="MPI_INT as MPI_DOUBLE"
// check: -n 2 -- short
// expect: misuse says=truncated

// Signatures are compared flat: how the datatypes were built does not matter.
#include "../case.h"

typedef struct {
  int number;
  double weight;
} Item;

static MPI_Datatype item_type(int is_swapped, int count) {
  MPI_Datatype item, items;
  MPI_Aint offsets[] = {0, 8, 0};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE, MPI_INT};
  MPI_Type_create_struct(2, (int[]){1, 1}, offsets + is_swapped, types + is_swapped, &item);
  MPI_Type_contiguous(count, item, &items);
  MPI_Type_free(&item);
  MPI_Type_commit(&items);
  return items;
}

static void body(void) {
  Item items[3] = {{1, 1.5}, {2, 2.5}};
  MPI_Datatype type = item_type(rank && IS("swapped"), rank && !IS("short") ? 3 : 1);
  char packed[64];
  int position = 0, count, elements;
  if (rank == 0 && IS("packed")) {
    MPI_Pack(items, 2, type, packed, sizeof packed, &position, WORLD);
    MPI_Send(packed, position, MPI_PACKED, 1, 0, WORLD);
  } else if (rank == 0) {
    MPI_Send(items, 2, type, 1, 0, WORLD);
  } else {
    MPI_Status status;
    memset(items, 0, sizeof items);
    MPI_Recv(items, 1, type, 0, 0, WORLD, &status);
    assert(items[1].number == 2 && items[1].weight == 2.5 && items[2].number == 0);
    MPI_Get_count(&status, type, &count);
    MPI_Get_elements(&status, type, &elements);
    printf("count %d, elements %d\n", count, elements);
  }
  MPI_Type_free(&type);
}
