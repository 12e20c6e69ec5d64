// check:
// expect: memory says="local variable"
// Nothing keeps a thread alive while main reads its local variable.
#include <pthread.h>
#include <stdatomic.h>
atomic_int *_Atomic p;
void *f(void *a) {
  atomic_int x;
  atomic_store(&x, 42);
  p = &x;
  return a;
}
int main(void) {
  pthread_t t;
  pthread_create(&t, 0, f, 0);
  while (!p)
    ;
  int r = *p;
  pthread_join(t, 0);
  return r * 0;
}
