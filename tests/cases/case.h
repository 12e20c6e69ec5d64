// case.h: the frame of a case. Its `body` runs between MPI_Init and MPI_Finalize, and `IS` tests
// the program's first argument, so that one file can hold several related cases.
#pragma once

#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define IS(name) (strcmp(variant, name) == 0)

static int rank, size;
static const char *variant = "";

static void body(void);

static inline void put(int value, int to, int tag) {
  MPI_Send(&value, 1, MPI_INT, to, tag, WORLD);
}

static inline int get(int from, int tag) {
  int value;
  MPI_Recv(&value, 1, MPI_INT, from, tag, WORLD, MPI_STATUS_IGNORE);
  return value;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  if (argc > 1)
    variant = argv[1];
  body();
  MPI_Finalize();
  return 0;
}
