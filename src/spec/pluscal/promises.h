// promises.h: writes `Spec`, with the fairness that the algorithm and its options promise.
#pragma once

#include "spec/pluscal/algorithm.h"
#include "spec/pluscal/switches.h"

void promises_write_spec(Page *page, const Algorithm *algorithm, FairnessSwitch option,
                         Arena *arena);
