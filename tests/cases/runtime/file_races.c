// check: -n 2 -- barrier
// expect: holds executions=1 prints="read 7"
// check: -n 2 -- bcast
// expect: holds outputs=3 prints="read 7" prints="read 0" prints="no file"
// check: -n 3 -- log
// expect: holds executions=1 assumes="order in which ranks write"
// check: -n 3 -- read_log
// expect: holds outputs=6 executions=6
// check: -n 3 -- folder
// expect: holds outputs=3

// Where ranks use one file with no order between them, each order is tried if anyone can tell.
#include "../case.h"

#include <sys/stat.h>

static void append(int number) {
  FILE *file = fopen("shared", "a");
  fprintf(file, "%d", number);
  fclose(file);
}

static void report(void) {
  int number = 0;
  FILE *file = fopen("shared", "r");
  if (file && fscanf(file, "%d", &number) < 2)
    printf("read %d", number);
  else
    printf("no file");
}

static void body(void) {
  if (IS("folder")) {
    printf("%d", mkdir("results", 0777));
    return;
  }
  if (strstr(variant, "log") || rank == 1)
    append(strstr(variant, "log") ? rank + 1 : 7);
  if (IS("bcast"))
    MPI_Bcast(&size, 1, MPI_INT, 0, WORLD);
  else
    MPI_Barrier(WORLD);
  if (rank == 0 && !IS("log"))
    report();
}
