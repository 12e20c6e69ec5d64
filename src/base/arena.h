// arena.h: memory that is handed out piece by piece and taken back at once. One thread uses an
// arena at a time. A zeroed arena is empty.
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

typedef struct ArenaBlock ArenaBlock;
typedef struct {
  char *next;
  size_t room;
  ArenaBlock *blocks;
  ArenaBlock *spare;
  size_t size; // The bytes in `blocks`.
} Arena;

void *arena_take_from_new_block(Arena *arena, size_t size);

// The bytes are aligned to 8 and not cleared.
static inline void *arena_take(Arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (size >= arena->room)
    return arena_take_from_new_block(arena, size);
  void *piece = arena->next;
  arena->next += size;
  arena->room -= size;
  return piece;
}

static inline void *arena_zeroed(Arena *arena, size_t size) {
  return memset(arena_take(arena, size), 0, size);
}

#define ARENA_NEW(arena, Type, count) ((Type *)arena_zeroed(arena, sizeof(Type) * (count)))

void *arena_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size);

// Adds to a VECTOR whose items live in the arena, and need no freeing. The item may be the result
// of work that adds to the same vector.
#define ARENA_PUSH(arena, vector, ...) \
  do { \
    __typeof__(*(vector)->items) pushed = __VA_ARGS__; \
    (vector)->items = arena_grow(arena, (vector)->items, (vector)->count, &(vector)->capacity, \
                                 sizeof(__typeof__(pushed))); \
    (vector)->items[(vector)->count++] = pushed; \
  } while (0)

void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_print(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_print_list(Arena *arena, const char *format, va_list arguments);

// Takes everything back, and keeps the memory for the next use.
void arena_clear(Arena *arena);
void arena_free(Arena *arena);
