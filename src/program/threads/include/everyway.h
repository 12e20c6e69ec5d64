/* everyway.h: choices and assumptions for programs with threads. It needs no library. */
#ifndef EVERYWAY_H
#define EVERYWAY_H

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* These exist only under `everyway check`. */
int everyway_runtime_choose(int ways) __attribute__((weak));
void everyway_runtime_rule_out(void) __attribute__((weak));

/* Returns each of 0 to `ways` - 1, in runs of their own. Outside the checker it returns 0. */
static __inline__ int everyway_choose(int ways) {
  return everyway_runtime_choose ? everyway_runtime_choose(ways) : 0;
}

/* Rules out the runs in which the condition is false. Outside the checker, such a run just ends. */
static __inline__ void everyway_assume(int condition) {
  if (!condition && everyway_runtime_rule_out)
    everyway_runtime_rule_out();
  if (!condition)
    exit(EXIT_SUCCESS);
}

#define __VERIFIER_assume(condition) everyway_assume(!!(condition))

#ifdef __cplusplus
}
#endif

#endif
