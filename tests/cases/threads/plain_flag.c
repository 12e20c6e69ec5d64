// check: -DFLAG=volatile
// expect: data-race says=done
// check: -DFLAG=volatile --volatile-atomic
// expect: holds
// check: -DFLAG= -O0
// expect: data-race says=done
// check: -DFLAG=
// expect: data-race says=done
// A thread that spins on a plain flag does not keep the other from running.
#include <pthread.h>

static FLAG int done;

static void *finish(void *unused) {
  done = 1;
  return unused;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, finish, NULL);
  while (!done)
    continue;
  return pthread_join(thread, NULL);
}
