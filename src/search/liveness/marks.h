// marks.h: what steps do for a list of Streett pairs. Pair i has bit 2i for a request, which is a
// step where `stays` is false, and bit 2i + 1 for a response, where `recurs` is true. A loop is
// fair if each pair with a request in it also has a response in it.
#pragma once

#include "search/liveness/bits.h"

#define MARKS_REQUESTS 0x5555555555555555U

// The requests in one word of marks that have no response.
static inline uint64_t marks_unanswered(uint64_t marks) {
  return marks & ~(marks >> 1) & MARKS_REQUESTS;
}

static inline bool marks_are_fair(const uint64_t *marks, size_t words) {
  for (size_t i = 0; i < words; i++)
    if (marks_unanswered(marks[i]))
      return false;
  return true;
}
