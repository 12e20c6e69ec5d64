#include "base/arena.h"

#include <glib.h>
#include <stdio.h>

enum { BLOCK_SIZE = 256 << 10 };

struct ArenaBlock {
  ArenaBlock *next;
  size_t size;
  char bytes[];
};

static ArenaBlock *add_block(Arena *arena, size_t size) {
  ArenaBlock *block = size == BLOCK_SIZE ? arena->spare : NULL;
  if (block)
    arena->spare = block->next;
  else
    block = g_malloc(sizeof *block + size);
  *block = (ArenaBlock){.next = arena->blocks, .size = size};
  arena->blocks = block;
  arena->size += size;
  return block;
}

void *arena_take_from_new_block(Arena *arena, size_t size) {
  if (size > BLOCK_SIZE / 8)
    return add_block(arena, size)->bytes;
  ArenaBlock *block = add_block(arena, BLOCK_SIZE);
  arena->next = block->bytes + size;
  arena->room = BLOCK_SIZE - size;
  return block->bytes;
}

void *arena_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size) {
  if (count < *capacity)
    return items;
  *capacity = 2 * count + 2;
  void *larger = arena_take(arena, *capacity * item_size);
  return count ? memcpy(larger, items, count * item_size) : larger;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
  void *copy = arena_take(arena, size);
  return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_print_list(Arena *arena, const char *format, va_list arguments) {
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  return arena_copy(arena, text, strlen(text) + 1);
}

char *arena_print(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_print_list(arena, format, arguments);
  va_end(arguments);
  return text;
}

void arena_clear(Arena *arena) {
  while (arena->blocks) {
    ArenaBlock *block = arena->blocks;
    arena->blocks = block->next;
    if (block->size == BLOCK_SIZE) {
      block->next = arena->spare;
      arena->spare = block;
    } else {
      g_free(block);
    }
  }
  *arena = (Arena){.spare = arena->spare};
}

void arena_free(Arena *arena) {
  arena_clear(arena);
  while (arena->spare) {
    ArenaBlock *block = arena->spare;
    arena->spare = block->next;
    g_free(block);
  }
}
