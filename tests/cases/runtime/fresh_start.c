// check: -n 4 --workers 1
// expect: holds executions=6 outputs=1
// check: -n 4 --workers 2 --cache-memory 0 -O0
// expect: holds executions=6 outputs=1

// Whatever one run leaves behind, the next does not see. All that it prints is the same each time.
#include "../case.h"

#include <dlfcn.h>
#include <fenv.h>
#include <locale.h>
#include <pwd.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

static char large[100 << 20];
static _Thread_local int visits;

static int use_deep_stack(void) {
  volatile char deep[1 << 20];
  return deep[0]++;
}

static void body(void) {
  char *mapped = mmap(NULL, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  char *small = calloc(100, 1), *huge = calloc(64 << 20, 1), name[] = "scratch-XXXXXX";
  assert(!mapped[7]++ && !small[7]++ && !huge[60 << 20]++ && !large[50 << 20]++ && !visits++);
  assert(!use_deep_stack() && !getenv("VISITED") && fegetround() == FE_TONEAREST);
  setenv("VISITED", "1", 1);
  setlocale(LC_ALL, "C.UTF-8");
  fesetround(FE_UPWARD);
  assert(dlopen("libresolv.so.2", RTLD_NOW) && getpwuid(0));

  // Even an uninitialised message repeats itself.
  long noise[16];
  MPI_Bcast(noise, 16, MPI_LONG, 0, WORLD);
  assert(getrandom(noise, sizeof *noise, 0) > 0);
  int descriptor = mkstemp(name);
  time_t now = time(NULL);
  printf("%ld %d %d %s %ld %p %s", noise[0], getpid(), descriptor, name, clock(), (void *)small,
         ctime(&now));
  assert(chdir("/") == 0);
  for (int i = 1; i < size && rank == 0; i++)
    get(MPI_ANY_SOURCE, 0);
  if (rank)
    put(rank, 0, 0);
}
