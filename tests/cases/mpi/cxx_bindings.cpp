// check: -n 3
// expect: holds outputs=2 prints="1 2" prints="2 1"
// check: -n 3 -DTHROW
// expect: assertion shows="out of order" line=30

// Streams, containers, exceptions and static objects start afresh in every run.
#include <mpi.h>

#include <iostream>
#include <random>
#include <stdexcept>
#include <vector>

static std::vector<int> arrivals;

int main(int argc, char **argv) {
  MPI::Init(argc, argv);
  int rank = MPI::COMM_WORLD.Get_rank(), value = std::random_device()() % 1;
  if (rank != 0)
    MPI::COMM_WORLD.Send(&rank, 1, MPI::INT, 0, 0);
  while (rank == 0 && arrivals.size() < 2) {
    MPI::COMM_WORLD.Recv(&value, 1, MPI::INT, MPI::ANY_SOURCE, 0);
    arrivals.push_back(value);
    std::cout << value << ' ' << std::flush;
  }
#ifdef THROW
  // Nobody catches this.
  bool is_reversed = rank == 0 && arrivals[0] > arrivals[1];
  if (is_reversed)
    throw std::runtime_error("out of order");
#endif
  MPI::Finalize();
}
