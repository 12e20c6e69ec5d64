#include "program/explore/input.h"

#include "base/lock.h"

#include <poll.h>
#include <unistd.h>

enum { PIECE_SIZE = 64 << 10, PATIENCE_MILLISECONDS = 50 };

static void read_more(Input *input) {
  if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, PATIENCE_MILLISECONDS) <= 0)
    return;
  char piece[PIECE_SIZE];
  ssize_t size = read(STDIN_FILENO, piece, sizeof piece);
  if (size > 0)
    g_string_append_len(input->bytes, piece, size);
  input->has_ended = size <= 0;
}

void input_read(Input *input, size_t offset, size_t length, const atomic_bool *stop,
                GString *into) {
  LOCKED(&input->lock);
  for (bool is_typed = isatty(STDIN_FILENO);; read_more(input)) {
    const char *start = input->bytes->str + MIN(offset, input->bytes->len);
    size_t size = MIN(length, (size_t)(input->bytes->str + input->bytes->len - start));
    const char *line_end = is_typed ? memchr(start, '\n', size) : NULL;
    if (line_end || size == length || input->has_ended ||
        atomic_load_explicit(stop, memory_order_relaxed)) {
      g_string_append_len(into, start, line_end ? line_end + 1 - start : (gssize)size);
      return;
    }
  }
}

void input_preset(Input *input, const char *bytes, size_t size) {
  g_string_append_len(input->bytes, bytes, (gssize)size);
  input->has_ended = true;
}
