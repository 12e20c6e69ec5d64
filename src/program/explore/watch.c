#include "program/explore/watch.h"

#include "base/interrupt.h"

#include <unistd.h>

// The fields of statm are pages: size, resident, and shared with other processes.
static uint64_t private_memory_of(pid_t process) {
  g_autofree char *path = g_strdup_printf("/proc/%d/statm", process), *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL) || !strchr(text, ' '))
    return 0;
  char *rest;
  uint64_t resident = strtoull(strchr(text, ' '), &rest, 10);
  return (resident - strtoull(rest, NULL, 10)) * getpagesize();
}

static uint64_t memory_in_use(Exploration *exploration) {
  g_mutex_lock(&exploration->lock);
  g_autoptr(GList) processes = g_hash_table_get_keys(exploration->processes);
  g_mutex_unlock(&exploration->lock);
  uint64_t total = private_memory_of(getpid());
  for (GList *process = processes; process; process = process->next)
    total += private_memory_of(GPOINTER_TO_INT(process->data));
  return total;
}

void watch_limits(Exploration *exploration) {
  const ExploreOptions *options = exploration->options;
  if (interrupt_requested()) {
    exploration_cut_short(exploration, "interrupted");
  } else if (options->max_seconds > 0 && exploration_seconds(exploration) >= options->max_seconds) {
    exploration_cut_short(exploration, "the time limit of %g s was reached (see --max-time)",
                          options->max_seconds);
  } else if (memory_in_use(exploration) > options->max_memory) {
    g_autofree char *size = g_format_size_full(options->max_memory, G_FORMAT_SIZE_IEC_UNITS);
    exploration_cut_short(exploration, "the memory limit of %s was reached (see --max-memory)",
                          size);
  }
}
