// once.h: pthread_once and the guards of static variables in C++.
#pragma once

#include "program/threads/inside/locks.h"

void once_call(Call call, int *word, void (*routine)(void));
