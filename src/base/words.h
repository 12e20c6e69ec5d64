// words.h: lists of strings, such as the arguments of a command. A list does not own its strings.
#pragma once

#include "base/vector.h"

#include <stdbool.h>

typedef VECTOR(const char *) Words;

// Adds each argument up to the first NULL.
void words_add(Words *words, ...) __attribute__((sentinel));
void words_add_all(Words *words, const Words *more);
bool words_contain(const Words *words, const char *word);

// The list as `execv` wants it. It is valid until the list changes.
char **words_terminated(Words *words);
