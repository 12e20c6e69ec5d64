// frame.h: the frame of a case with threads. `IS` tests the program's first argument, so that one
// file can hold several related cases, and `TOGETHER` runs functions in threads of their own.
#pragma once

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define IS(name) (strcmp(variant, name) == 0)
#define TOGETHER(...) together((Job *[]){__VA_ARGS__, NULL})
#define PEEK(atomic) atomic_load_explicit(&(atomic), memory_order_relaxed)
#define POKE(atomic, value) atomic_store_explicit(&(atomic), value, memory_order_relaxed)

typedef void Job(void);

static const char *variant = "";

static void body(void);

static inline void *do_job(void *job) {
  ((Job *)job)();
  return NULL;
}

static inline pthread_t start(Job *job) {
  pthread_t thread;
  pthread_create(&thread, NULL, do_job, (void *)job);
  return thread;
}

static inline void together(Job **jobs) {
  pthread_t threads[8];
  int count = 0;
  for (; jobs[count]; count++)
    threads[count] = start(jobs[count]);
  for (int i = 0; i < count; i++)
    pthread_join(threads[i], NULL);
}

static inline struct timespec in_seconds(int seconds) {
  struct timespec time;
  clock_gettime(CLOCK_REALTIME, &time);
  time.tv_sec += seconds;
  return time;
}

int main(int argc, char **argv) {
  if (argc > 1)
    variant = argv[1];
  body();
  return 0;
}
