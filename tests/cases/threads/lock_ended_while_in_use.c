// check: -- destroy
// expect: misuse|data-race
// check: -- init
// expect: misuse|data-race
// check: -- free
// expect: memory|data-race
// check: -- free_semaphore
// expect: memory|data-race
// check: -- free_condition
// expect: memory|data-race
// Nothing orders the second thread after the first.
#include "frame.h"
#include <semaphore.h>
static void *object;
static void use(void) {
  if (IS("free_semaphore"))
    sem_post(object);
  else if (IS("free_condition"))
    pthread_cond_signal(object);
  else {
    pthread_mutex_lock(object);
    pthread_mutex_unlock(object);
  }
}
static void end(void) {
  if (IS("destroy"))
    pthread_mutex_destroy(object);
  else if (IS("init"))
    pthread_mutex_init(object, NULL);
  else
    free(object);
}
static void body(void) {
  object = calloc(1, 64);
  TOGETHER(use, end);
}
