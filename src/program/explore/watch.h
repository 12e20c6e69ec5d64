// watch.h: stops an exploration at an interrupt, or at its limit of time or memory.
#pragma once

#include "program/explore/exploration.h"

void watch_limits(Exploration *exploration);
