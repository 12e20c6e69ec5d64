#include "base/thread.h"

#include "base/region.h"

size_t thread_stack_size(int threads) {
  return region_allowance(512 << 20, threads);
}

bool thread_start(pthread_t *thread, int threads, void *(*run)(void *), void *context) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, thread_stack_size(threads));
  int failure = pthread_create(thread, &attributes, run, context);
  pthread_attr_destroy(&attributes);
  return !failure;
}
