#include "report/kind.h"

const char *kind_name(Kind kind) {
#define AS_NAME(constant, name) name,
  static const char *const names[] = {EACH_KIND(AS_NAME)};
  return names[kind];
}
