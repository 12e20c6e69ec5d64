// hash.h: hashes of content. Two things with one 128-bit Digest are taken to be equal.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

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
