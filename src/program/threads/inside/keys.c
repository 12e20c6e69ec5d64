#include "program/threads/inside/keys.h"

#include "program/runtime/control.h"
#include "program/runtime/trouble.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

enum { MOST_KEYS = PTHREAD_KEYS_MAX };

static void (*destructors[MOST_KEYS])(void *);
static pthread_key_t count;
static _Thread_local void **values;

EXPORTED int pthread_key_create(pthread_key_t *key, void (*destructor)(void *)) {
  if (count == MOST_KEYS)
    trouble_limit("creates more than %d keys", MOST_KEYS);
  destructors[count] = destructor;
  *key = count++;
  return 0;
}

EXPORTED int pthread_key_delete(pthread_key_t key) {
  if (key >= count)
    return EINVAL;
  destructors[key] = NULL;
  return 0;
}

EXPORTED void *pthread_getspecific(pthread_key_t key) {
  return values && key < count ? values[key] : NULL;
}

EXPORTED int pthread_setspecific(pthread_key_t key, const void *value) {
  if (key >= count)
    return EINVAL;
  if (!values)
    values = calloc(MOST_KEYS, sizeof *values);
  values[key] = (void *)value;
  return 0;
}

void keys_destroy_values(void) {
  for (int round = 0; values && round < PTHREAD_DESTRUCTOR_ITERATIONS; round++)
    for (pthread_key_t key = 0; key < count; key++) {
      void *value = values[key];
      if (!value || !destructors[key])
        continue;
      values[key] = NULL;
      destructors[key](value);
    }
}
