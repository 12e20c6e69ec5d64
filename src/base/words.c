#include "base/words.h"

#include <stdarg.h>
#include <string.h>

void words_add(Words *words, ...) {
  va_list arguments;
  va_start(arguments, words);
  for (const char *word; (word = va_arg(arguments, const char *));)
    VECTOR_PUSH(words, word);
  va_end(arguments);
}

void words_add_all(Words *words, const Words *more) {
  VECTOR_EACH(word, more)
    VECTOR_PUSH(words, *word);
}

bool words_contain(const Words *words, const char *word) {
  VECTOR_EACH(other, words)
    if (!strcmp(*other, word))
      return true;
  return false;
}

char **words_terminated(Words *words) {
  VECTOR_RESERVE(words, words->count + 1);
  words->items[words->count] = NULL;
  return (char **)words->items;
}
