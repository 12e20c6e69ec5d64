// codec.h: one thread's unpacked copy of a state. It is changed in place, field by field, since one
// state is much like the last.
#pragma once

#include "search/model.h"
#include "spec/model/layout.h"

typedef struct {
  uint64_t code;
  Value *home;  // Where its value goes: in its parent's object, or among the variables.
  Value object; // Of a split field.
  bool is_stale;
} Unpacked;

typedef struct {
  Layout *layout;
  uint64_t *words;
  uint32_t width;
  Value *variables;
  Unpacked *fields;
  int *stale;
} Codec;

// The codec starts as the state that the layout was made from, whose bits are all zero.
void codec_open(Codec *codec, Layout *layout);
void codec_close(Codec *codec);

// Returns the number of fields that have changed, which are then first in `stale`.
int codec_unpack(Codec *codec, State state);

// Packs a state that differs from the unpacked one only in the variables that are then put.
void codec_begin(const Codec *codec, uint64_t *words);
void codec_put(const Codec *codec, int index, Value value, uint64_t *words);

// `words` has room for the layout's most words, and is zero beyond the width that is returned.
// Packing is quickest for values that share much with the unpacked state.
uint32_t codec_pack(const Codec *codec, const Value *variables, uint64_t *words);
