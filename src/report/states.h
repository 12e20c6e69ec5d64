// states.h: shows people the runs and the coverage of a specification.
#pragma once

#include "report/result.h"

#include <stdio.h>

// Of a long run, only both ends are.
bool states_is_shown(int step, int count);

// All that follows the finding's headline.
void states_put_finding(FILE *stream, const Finding *finding);
void states_put_witnesses(FILE *stream, const Result *result);
void states_put_assertions(FILE *stream, const Result *result);
void states_put_coverage(FILE *stream, const Result *result);
