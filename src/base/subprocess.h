// subprocess.h: child processes that cannot outlive the thread that started them.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
  const char *path; // Looked up on PATH if it has no slash.
  char **arguments;
  char **environment;   // NULL keeps ours.
  int output;           // Becomes standard output and standard error.
  int extra;            // Becomes descriptor 3, unless it is 0.
  bool fixed_addresses; // Turns off address randomisation, where the system lets us.
} Subprocess;

// Returns -1 and sets errno if the child cannot start. The child reads /dev/null, and leads a
// process group of its own, so that Ctrl-C reaches only us.
pid_t subprocess_start(const Subprocess *subprocess);

// Kills the child with its group, and waits for it.
void subprocess_kill(pid_t child);

// Returns what a child wrote to a file given as its `output`. The caller frees it.
char *subprocess_output(int output);
