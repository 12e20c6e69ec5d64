// The program of a saved trace, which holds this file's checksum. It must never change.
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

static atomic_int data, flag;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static void *publish(void *unused) {
  pthread_mutex_lock(&mutex);
  atomic_store_explicit(&data, 1, memory_order_relaxed);
  pthread_mutex_unlock(&mutex);
  atomic_fetch_add_explicit(&flag, 1, memory_order_relaxed);
  return unused;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, publish, NULL);
  if (atomic_load_explicit(&flag, memory_order_relaxed))
    assert(atomic_load_explicit(&data, memory_order_relaxed));
  return pthread_join(thread, NULL);
}
