#include "program/explore/process.h"

#include "base/lock.h"
#include "base/subprocess.h"

#include <errno.h>
#include <linux/futex.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct timespec WATCH_PERIOD = {.tv_nsec = 20000000};

static void register_process(Exploration *exploration, pid_t id, bool is_running) {
  LOCKED(&exploration->lock);
  if (is_running)
    g_hash_table_add(exploration->processes, GINT_TO_POINTER(id));
  else
    g_hash_table_remove(exploration->processes, GINT_TO_POINTER(id));
}

bool process_start(Process *process, Exploration *exploration, Settings settings, int log) {
  const Program *program = exploration->program;
  int shared = memfd_create("everyway", MFD_CLOEXEC);
  Wire *wire = ftruncate(shared, sizeof *wire)
                   ? MAP_FAILED
                   : mmap(NULL, sizeof *wire, PROT_READ | PROT_WRITE, MAP_SHARED, shared, 0);
  *process = (Process){0};
  if (wire != MAP_FAILED) {
    process->wire = wire;
    wire->settings = settings;
    Subprocess launch = {
        program->path, (char **)program->arguments.items, program->environment, log, shared, true};
    pid_t id = subprocess_start(&launch);
    process->id = MAX(id, 0);
  }
  int error = errno;
  close(shared);
  if (process->id)
    register_process(exploration, process->id, true);
  errno = error;
  return process->id;
}

void process_end(Process *process, Exploration *exploration) {
  if (process->id) {
    register_process(exploration, process->id, false);
    subprocess_kill(process->id);
  }
  if (process->wire)
    munmap(process->wire, sizeof *process->wire);
  VECTOR_FREE(&process->path);
  *process = (Process){0};
}

// Copies as much of the piece as fits. Returns whether that was all of it.
static bool send_piece(Process *process, const void *bytes, size_t size) {
  Wire *wire = process->wire;
  size_t length = MIN(size - process->piece_offset, WIRE_BUFFER_SIZE - wire->answers_size);
  memcpy(wire->answers + wire->answers_size, (const char *)bytes + process->piece_offset, length);
  wire->answers_size += length;
  process->piece_offset += length;
  if (process->piece_offset < size)
    return false;
  process->piece_offset = 0;
  process->next_piece++;
  return true;
}

// The pieces of an answer are its header, and then each part's header and data.
static bool send_answer(Process *process, const Node *node) {
  AnswerHeader header = {node->parent->segment_hash, node->part_count};
  if (!process->next_piece && !send_piece(process, &header, sizeof header))
    return false;
  while (process->next_piece <= 2 * node->part_count) {
    const Part *part = &node->parts[(process->next_piece - 1) / 2];
    PartHeader about = {{part->values[0], part->values[1], part->values[2]},
                        part->data ? part->data->size : 0};
    if (process->next_piece % 2 && !send_piece(process, &about, sizeof about))
      return false;
    if (!send_piece(process, part->data ? part->data->bytes : "", about.size))
      return false;
  }
  process->next_piece = 0;
  return true;
}

static void send_more_answers(Process *process) {
  process->wire->answers_size = 0;
  while (process->path.count && send_answer(process, *VECTOR_LAST(&process->path)))
    process->path.count--;
}

static void give_turn(Wire *wire) {
  // Pairs with the acquire in the runtime's `yield`.
  atomic_store_explicit(&wire->turn, TURN_OF_PROGRAM, memory_order_release);
  syscall(SYS_futex, &wire->turn, FUTEX_WAKE, 1);
}

void process_send(Process *process, const Node *from, const Node *to) {
  Wire *wire = process->wire;
  process->path.count = process->next_piece = 0;
  process->piece_offset = 0;
  for (; to != from && to->parent; to = to->parent)
    VECTOR_PUSH(&process->path, to);
  wire->order = to == from ? ORDER_GO_ON : ORDER_REWIND;
  wire->quiet_segments = process->path.count - (to == from);
  wire->records_size = 0;
  send_more_answers(process);
  give_turn(wire);
}

typedef struct {
  bool has_begun;
  uint32_t progress;
  double since; // In seconds of the process's own time.
} StallWatch;

static double processor_seconds_of(pid_t id) {
  clockid_t clock;
  struct timespec used = {0};
  if (clock_getcpuclockid(id, &clock) == 0)
    clock_gettime(clock, &used);
  return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static void watch_for_stall(const Process *process, double limit, StallWatch *watch) {
  uint32_t progress = atomic_load_explicit(&process->wire->progress, memory_order_relaxed);
  double now = processor_seconds_of(process->id);
  if (!watch->has_begun || progress != watch->progress)
    *watch = (StallWatch){true, progress, now};
  else if (now - watch->since > 2 * limit + 1)
    kill(process->id, SIGKILL);
  else if (now - watch->since > limit)
    sigqueue(process->id, SIGXCPU, (union sigval){.sival_int = (int)MIN(limit * 1000, INT_MAX)});
}

// The dead process is not reaped yet, so that its id stays its own until `process_end`.
static bool has_died(Process *process) {
  siginfo_t death = {0};
  waitid(P_PID, process->id, &death, WEXITED | WNOHANG | WNOWAIT);
  process->fatal_signal = death.si_code == CLD_EXITED ? 0 : death.si_status;
  return death.si_pid;
}

static ProcessNews await_turn(Process *process, Exploration *exploration) {
  StallWatch watch = {0};
  // Pairs with the release in the runtime's `yield`.
  while (atomic_load_explicit(&process->wire->turn, memory_order_acquire) != TURN_OF_CHECKER) {
    if (syscall(SYS_futex, &process->wire->turn, FUTEX_WAIT, TURN_OF_PROGRAM, &WATCH_PERIOD) == 0 ||
        errno != ETIMEDOUT)
      continue;
    if (exploration_is_stopped(exploration))
      return PROCESS_CALLED_OFF;
    if (has_died(process))
      return PROCESS_DIED;
    watch_for_stall(process, exploration->options->stall_seconds, &watch);
  }
  return PROCESS_WROTE;
}

ProcessNews process_await(Process *process, Exploration *exploration, GString *spill,
                          Extent *records) {
  Wire *wire = process->wire;
  for (g_string_truncate(spill, 0);; give_turn(wire)) {
    ProcessNews news = await_turn(process, exploration);
    if (news != PROCESS_WROTE || exploration_is_stopped(exploration))
      return news == PROCESS_DIED ? news : PROCESS_CALLED_OFF;
    if (wire->yield == YIELD_ANSWERS_EMPTY) {
      send_more_answers(process);
      continue;
    }
    *records = (Extent){wire->records, MIN(wire->records_size, WIRE_BUFFER_SIZE)};
    if (wire->yield == YIELD_RECORDS_FULL || spill->len) {
      g_string_append_len(spill, records->bytes, (gssize)records->size);
      *records = (Extent){spill->str, spill->len};
      wire->records_size = 0;
    }
    if (wire->yield != YIELD_RECORDS_FULL)
      return PROCESS_WROTE;
  }
}
