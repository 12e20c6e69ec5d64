// check:
// expect: crash says=null
// An atomic load goes through a null pointer.
#include <pthread.h>
#include <stdatomic.h>
atomic_int *volatile p;
void *f(void *a) {
  atomic_load(p);
  return a;
}
int main(void) {
  pthread_t t;
  pthread_create(&t, 0, f, 0);
  pthread_join(t, 0);
}
