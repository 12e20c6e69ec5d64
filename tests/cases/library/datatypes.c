// check: -n 1
// expect: holds

// Each constructor picks the elements, and has the extent, that the standard defines.
#include "../case.h"

#define LIST(...) ((int[]){__VA_ARGS__})
#define EXPECT(type, extent, ...) expect(type, extent, LIST(__VA_ARGS__), sizeof LIST(__VA_ARGS__))

static void expect(MPI_Datatype type, MPI_Aint extent, const int *picked, size_t bytes) {
  int numbers[64], got[64], back[64] = {0};
  for (int i = 0; i < 64; i++)
    numbers[i] = i;
  MPI_Aint lower, found;
  MPI_Type_get_extent(type, &lower, &found);
  assert(found == extent * (MPI_Aint)sizeof(int));
  MPI_Type_commit(&type);
  int count = bytes / sizeof(int);
  MPI_Sendrecv(numbers, 1, type, 0, 0, got, count, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
  assert(memcmp(got, picked, bytes) == 0);
  MPI_Sendrecv(got, count, MPI_INT, 0, 0, back, 1, type, 0, 0, WORLD, MPI_STATUS_IGNORE);
  assert(back[picked[count - 1]] == picked[count - 1]);
  MPI_Type_free(&type);
}

static void test_constructors(void) {
  MPI_Datatype type, spaced;
  MPI_Type_vector(2, 2, 3, MPI_INT, &type);
  EXPECT(type, 5, 0, 1, 3, 4);
  MPI_Type_indexed(2, LIST(1, 2), LIST(5, 1), MPI_INT, &type);
  EXPECT(type, 5, 5, 1, 2);
  MPI_Type_create_hindexed_block(2, 1, (MPI_Aint[]){8, 0}, MPI_INT, &type);
  EXPECT(type, 3, 2, 0);
  MPI_Type_create_resized(MPI_INT, 0, 3 * sizeof(int), &spaced);
  MPI_Type_contiguous(3, spaced, &type);
  MPI_Type_free(&spaced);
  EXPECT(type, 9, 0, 3, 6);
  MPI_Type_create_subarray(2, LIST(3, 4), LIST(2, 2), LIST(1, 1), MPI_ORDER_C, MPI_INT, &type);
  EXPECT(type, 12, 5, 6, 9, 10);
  MPI_Type_create_subarray(2, LIST(3, 4), LIST(2, 2), LIST(1, 1), MPI_ORDER_FORTRAN, MPI_INT,
                           &type);
  EXPECT(type, 12, 4, 5, 7, 8);
  MPI_Type_create_darray(4, 3, 2, LIST(3, 5), LIST(MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC),
                         LIST(MPI_DISTRIBUTE_DFLT_DARG, 2), LIST(2, 2), MPI_ORDER_C, MPI_INT,
                         &type);
  EXPECT(type, 15, 12, 13);
}

static void test_decoding(void) {
  MPI_Datatype type, old;
  int integers[3], counts[3], combiner;
  MPI_Aint stride;
  MPI_Type_create_hvector(2, 3, 40, MPI_SHORT, &type);
  MPI_Type_get_envelope(type, &counts[0], &counts[1], &counts[2], &combiner);
  MPI_Type_get_contents(type, 3, 1, 1, integers, &stride, &old);
  assert(combiner == MPI_COMBINER_HVECTOR && counts[0] == 2 && integers[1] == 3);
  assert(stride == 40 && old == MPI_SHORT);
  MPI_Type_free(&type);
}

static void test_external_packing(void) {
  int number = 0x01020304, back;
  char packed[4];
  MPI_Aint written = 0, read = 0;
  MPI_Pack_external("external32", &number, 1, MPI_INT, packed, sizeof packed, &written);
  MPI_Unpack_external("external32", packed, sizeof packed, &read, &back, 1, MPI_INT);
  assert(written == 4 && memcmp(packed, "\1\2\3\4", 4) == 0 && back == number);
}

static void body(void) {
  test_constructors();
  test_decoding();
  test_external_packing();
}
