// check: -n 1 -pthread -- thread
// expect: error says=pthread_create line=28
// check: -n 1 -- system
// expect: error says=system
// check: -n 1 -- socket
// expect: error says=socket
// check: -n 1 -- link
// expect: error says=symlink
// check: -n 1 -fopenmp
// expect: incomplete says=OpenMP
// check: -n 1 -fsanitize=address
// expect: error says=sanitizer

#include "../case.h"

#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

static void *idle(void *argument) {
  return argument;
}

static void body(void) {
  pthread_t thread;
  int result = 0;
  if (IS("thread"))
    pthread_create(&thread, NULL, idle, NULL);
  if (IS("system"))
    result = system("true");
  if (IS("socket"))
    socket(AF_INET, SOCK_STREAM, 0);
  if (IS("link"))
    result = symlink("refusals.c", "link");
#pragma omp parallel
  printf("%d", result);
}
