// Runs the program of a seed with real threads, and prints what each read, and the last values.
#include "litmus.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static Litmus litmus;
static int variables[LITMUS_VARIABLES], plain[LITMUS_VARIABLES];
static pthread_mutex_t mutexes[LITMUS_MUTEXES];
static int results[LITMUS_THREADS][LITMUS_LENGTH];

// A loop that also changed a register in its first turn would be run for one turn more.
__attribute__((noinline)) static int await(int *variable, int order) {
  for (;;) {
    int value = __atomic_load_n(variable, order);
    if (value)
      return value;
  }
}

static int carry_out(Instruction it, int last) {
  int *variable = &variables[it.place % LITMUS_VARIABLES], value = 0;
  pthread_mutex_t *mutex = &mutexes[it.place > LITMUS_VARIABLES];
  switch (it.code) {
  case LOAD:
    return __atomic_load_n(variable, it.order);
  case ADD:
    return __atomic_fetch_add(variable, it.value, it.order);
  case EXCHANGE:
    return __atomic_exchange_n(variable, it.value, it.order);
  case SWAP_IF_ZERO:
    __atomic_compare_exchange_n(variable, &value, it.value, false, it.order,
                                litmus_failure_order(it.order));
    return value;
  case AWAIT:
    return await(variable, it.order);
  case LOCK:
    return pthread_mutex_lock(mutex);
  case TRY_LOCK:
    return pthread_mutex_trylock(mutex) != 0;
  default:
    break;
  }
  if (it.code == STORE)
    __atomic_store_n(variable, it.value, it.order);
  else if (it.code == FENCE)
    __atomic_thread_fence(it.order);
  else if (it.code == UNLOCK)
    pthread_mutex_unlock(mutex);
  else if (it.code == PLAIN_WRITE)
    *(volatile int *)&plain[it.place] = 0;
  return it.code == PLAIN_READ ? last + *(volatile int *)&plain[it.place] : last;
}

static void *run(void *argument) {
  int thread = (int)(intptr_t)argument;
  for (int at = 0, last = 0; at < litmus.lengths[thread];
       at = litmus_next(&litmus, thread, at, last))
    results[thread][at] = last = carry_out(litmus.code[thread][at], last);
  return NULL;
}

int main(int argc, char **argv) {
  litmus = litmus_from_seed(strtoul(argv[argc - 1], NULL, 10));
  pthread_t threads[LITMUS_THREADS];
  int count = litmus.threads;
  for (intptr_t i = 0; i < count; i++)
    pthread_create(&threads[i], NULL, run, (void *)i);
  for (int i = 0; i < count; i++) {
    pthread_join(threads[i], NULL);
    for (int at = 0; at < litmus.lengths[i]; at++)
      printf("%d ", results[i][at]);
  }
  for (int i = 0; i < LITMUS_VARIABLES; i++)
    printf("%d ", variables[i]);
  return 0;
}
