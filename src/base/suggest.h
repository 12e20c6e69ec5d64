// suggest.h: finds the name that a user most likely meant.
#pragma once

typedef struct {
  const char *wanted;
  const char *best; // NULL while nothing is close.
  int distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);
