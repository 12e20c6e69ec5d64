// bits.h: sets of small numbers as arrays of words.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline size_t bits_words(size_t count) {
  return (count + 63) / 64;
}

static inline size_t bits_size(size_t count) {
  return bits_words(count) * sizeof(uint64_t);
}

static inline bool bits_has(const uint64_t *bits, size_t index) {
  return bits[index / 64] >> (index % 64) & 1;
}

static inline void bits_add(uint64_t *bits, size_t index) {
  bits[index / 64] |= (uint64_t)1 << (index % 64);
}

static inline void bits_remove(uint64_t *bits, size_t index) {
  bits[index / 64] &= ~((uint64_t)1 << (index % 64));
}

static inline void bits_unite(uint64_t *bits, const uint64_t *more, size_t words) {
  for (size_t i = 0; i < words; i++)
    bits[i] |= more[i];
}

static inline bool bits_meet(const uint64_t *left, const uint64_t *right, size_t words) {
  for (size_t i = 0; i < words; i++)
    if (left[i] & right[i])
      return true;
  return false;
}

static inline bool bits_within(const uint64_t *part, const uint64_t *whole, size_t words) {
  for (size_t i = 0; i < words; i++)
    if (part[i] & ~whole[i])
      return false;
  return true;
}
