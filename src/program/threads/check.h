// check.h: checks a program with threads, or runs one of its counterexamples again.
#pragma once

#include "program/explore/exploration.h"
#include "program/threads/options.h"

// With a witness, only that run is made.
void threads_check(Exploration *exploration, const ThreadOptions *options, const Witness *witness);
