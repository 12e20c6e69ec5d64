// check: -DN=2
// expect: assertion
// check: -DN=4
// expect: assertion
// An assertion fails right after a loop that looks like a wait.
#include <assert.h>
#include <pthread.h>
pthread_mutex_t m, r, w;
pthread_cond_t c, d;
int ready;
void *f(void *a) {
  pthread_mutex_lock(&w);
  pthread_mutex_lock(&m);
  ready = 1;
  pthread_cond_signal(&d);
  pthread_cond_wait(&c, &m);
  pthread_mutex_unlock(&m);
  pthread_mutex_unlock(&w);
  return a;
}
int main(void) {
  pthread_t t;
  pthread_create(&t, 0, f, 0);
  for (int i = 0; i < N; i++) {
    pthread_mutex_lock(&r);
    pthread_mutex_lock(&m);
    while (!ready)
      pthread_cond_wait(&d, &m);
    pthread_cond_signal(&c);
    pthread_mutex_unlock(&m);
    pthread_mutex_unlock(&r);
  }
  assert(0);
}
