// modules.h: which of the executable and its libraries were compiled with hooks.
#pragma once

#include <stdbool.h>

// The address lies in a module that was.
void modules_add(const void *address);
bool modules_is_instrumented(const void *address);

bool modules_is_of_cxx_library(const void *address);

// A thread whose code has no hooks makes the search incomplete.
void modules_check_routine(const void *address);
