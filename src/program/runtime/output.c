#include "program/runtime/output.h"

#include "program/runtime/control.h"
#include "program/runtime/descriptors.h"
#include "program/runtime/engine.h"

#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <unistd.h>

static size_t written[STDERR_FILENO + 1];
static uint64_t lost_hash;

void output_write(int stream, const void *bytes, size_t size) {
  size_t room = written[stream] < WIRE_OUTPUT_LIMIT ? WIRE_OUTPUT_LIMIT - written[stream] : 0;
  size_t kept = size < room ? size : room;
  written[stream] += size;
  if (kept)
    engine_keep_output(stream, bytes, kept);
  if (stream == STDOUT_FILENO)
    for (size_t i = kept; i < size; i++)
      lost_hash = (lost_hash + ((const unsigned char *)bytes)[i] + 1) * HASH_MULTIPLIER;
}

void output_drain(void) {
  size_t size = stdout->_IO_write_ptr - stdout->_IO_write_base;
  if (!size || descriptors_stream_of(fileno_unlocked(stdout)) != STDOUT_FILENO)
    return;
  const char *bytes = stdout->_IO_write_base;
  __fpurge(stdout);
  output_write(STDOUT_FILENO, bytes, size);
}

uint64_t output_lost_hash(void) {
  return lost_hash;
}

void output_exit(int status) {
  engine_exit((Exit){status & 0xff, lost_hash});
}

// The first exit handler to be registered is the last to run. It saves two trapped calls a run.
static void finish(int status, void *unused) {
  (void)unused;
  output_drain();
  fflush(NULL);
  output_exit(status);
}

void output_start(void) {
  static char buffer[BUFSIZ / 2];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  on_exit(finish, NULL);
}
