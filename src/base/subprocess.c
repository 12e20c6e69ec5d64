#include "base/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sched.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  const Subprocess *subprocess;
  pid_t parent;
  int error;
} Launch;

static bool arrange_descriptors(const Subprocess *subprocess) {
  int output = fcntl(subprocess->output, F_DUPFD, 4);
  int extra = subprocess->extra ? fcntl(subprocess->extra, F_DUPFD, 4) : -1;
  if (dup2(open("/dev/null", O_RDONLY), 0) < 0 || dup2(output, 1) < 0 || dup2(output, 2) < 0)
    return false;
  if (subprocess->extra && dup2(extra, 3) < 0)
    return false;
  closefrom(subprocess->extra ? 4 : 3);
  return true;
}

// Runs in the parent's memory, on a stack that the sanitizer does not know.
__attribute__((no_sanitize_address)) static int become_child(void *context) {
  Launch *launch = context;
  const Subprocess *subprocess = launch->subprocess;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != launch->parent)
    return 1;
  setpgid(0, 0);
  if (subprocess->fixed_addresses)
    personality(ADDR_NO_RANDOMIZE);
  if (arrange_descriptors(subprocess))
    execvpe(subprocess->path, subprocess->arguments,
            subprocess->environment ? subprocess->environment : environ);
  launch->error = errno;
  return 1;
}

// posix_spawn cannot ask for a signal at the parent's death, and fork would copy the page tables
// of a large search for every child.
pid_t subprocess_start(const Subprocess *subprocess) {
  _Alignas(16) char stack[64 << 10];
  Launch launch = {.subprocess = subprocess, .parent = getpid()};
  pid_t child =
      clone(become_child, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &launch);
  if (!launch.error)
    return child;
  waitpid(child, NULL, 0);
  errno = launch.error;
  return -1;
}

void subprocess_kill(pid_t child) {
  kill(-child, SIGKILL);
  waitpid(child, NULL, 0);
}

char *subprocess_output(int output) {
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", output);
  char *text = NULL;
  return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}
