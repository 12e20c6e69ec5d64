// check:
// expect: misuse
// A thread gives up a read lock that another holds.
#include "frame.h"
static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static void unlock(void) {
  pthread_rwlock_unlock(&lock);
}
static void body(void) {
  pthread_rwlock_rdlock(&lock);
  TOGETHER(unlock);
}
