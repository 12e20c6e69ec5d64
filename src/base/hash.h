// hash.h: hashes of content. Two things with one 128-bit Digest are taken to be equal.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// The analyser loses its way in the inlined code.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

// For a cheap hash that takes one word at a time: 2^64 divided by the golden ratio.
#define HASH_MULTIPLIER 0x9e3779b97f4a7c15U

typedef XXH128_hash_t Digest;

static inline Digest hash_digest(const void *bytes, size_t size, uint64_t seed) {
  return XXH3_128bits_withSeed(bytes, size, seed);
}

static inline bool hash_equal(Digest left, Digest right) {
  return left.low64 == right.low64 && left.high64 == right.high64;
}

static inline uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, size, seed);
}

static inline uint64_t hash_mix(uint64_t seed, uint64_t word) {
  return hash_bytes(&word, sizeof word, seed);
}
