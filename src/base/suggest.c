#include "base/suggest.h"

#include <glib.h>

enum { LONGEST_NAME = 63 };

// The edits from one to the other, where swapping two neighbours is one and case is free.
static int distance_between(const char *one, int rows, const char *other, int columns) {
  int costs[LONGEST_NAME + 1][LONGEST_NAME + 1];
  for (int i = 0; i <= rows; i++)
    for (int j = 0; j <= columns; j++) {
      int cost = i + j;
      if (i && j)
        cost = MIN(MIN(costs[i - 1][j], costs[i][j - 1]) + 1,
                   costs[i - 1][j - 1] + !!g_ascii_strncasecmp(one + i - 1, other + j - 1, 1));
      if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
        cost = MIN(cost, costs[i - 2][j - 2] + 1);
      costs[i][j] = cost;
    }
  return costs[rows][columns];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
  size_t length = strlen(suggestion->wanted), other_length = strlen(candidate);
  if (MAX(length, other_length) > LONGEST_NAME)
    return;
  int distance = distance_between(suggestion->wanted, (int)length, candidate, (int)other_length);
  if (distance <= (int)length / 3 && (!suggestion->best || distance < suggestion->distance))
    *suggestion = (Suggestion){suggestion->wanted, candidate, distance};
}
