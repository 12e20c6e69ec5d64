#include "program/runtime/system_calls.h"

#include "program/runtime/clock.h"
#include "program/runtime/control.h"
#include "program/runtime/descriptors.h"
#include "program/runtime/engine.h"
#include "program/runtime/identity.h"
#include "program/runtime/mappings.h"
#include "program/runtime/output.h"
#include "program/runtime/paths.h"
#include "program/runtime/signals.h"
#include "program/runtime/snapshot.h"
#include "program/runtime/trouble.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>

static long pass_on(const SystemCall *call) {
  const long *a = call->arguments;
  return processor_system_call(call->number, a[0], a[1], a[2], a[3], a[4], a[5]);
}

static long succeed(const SystemCall *call) {
  (void)call;
  return 0;
}

// The C library has another way to do each of these.
static long decline(const SystemCall *call) {
  long number = call->number;
  return number == SYS_ioctl       ? -ENOTTY
         : number == SYS_sendfile  ? -EINVAL
         : number == SYS_fallocate ? -EOPNOTSUPP
                                   : -ENOSYS;
}

static long leave(const SystemCall *call) {
  output_exit((int)call->arguments[0]);
}

static long use_futex(const SystemCall *call) {
  long operation = call->arguments[1] & FUTEX_CMD_MASK;
  if (operation != FUTEX_WAIT && operation != FUTEX_WAIT_BITSET)
    return 0;
  if (*(int *)call->arguments[0] != (int)call->arguments[2])
    return -EAGAIN;
  if (call->arguments[3])
    return -ETIMEDOUT;
  engine_wait_unseen();
}

static long start_another(const SystemCall *call) {
  trouble_unsupported(call->arguments[0] & CLONE_THREAD ? "starts a thread"
                                                        : "starts another process with fork");
}

// These would be trapped too, but the stack cannot be walked from inside `clone`.
REFUSE_CALL(system)
REFUSE_CALL(popen)
REFUSE_CALL(posix_spawn)
REFUSE_CALL(posix_spawnp)

// Looking up a user or a host first tries the name cache's socket, and copes with its absence.
static long open_socket(const SystemCall *call) {
  if ((int)call->arguments[0] != AF_UNIX)
    trouble_unsupported("opens a network socket");
  return descriptors_add((OpenFile){OPEN_NOTHING, O_RDWR, .real = -1});
}

static long connect_socket(const SystemCall *call) {
  if (!strstr(((const struct sockaddr_un *)call->arguments[1])->sun_path, "/nscd/socket"))
    trouble_unsupported("connects to a socket");
  return -ENOENT;
}

#define EACH_HANDLED_CALL(X) \
  X(read, descriptors_transfer) \
  X(write, descriptors_transfer) \
  X(pread64, descriptors_transfer) \
  X(pwrite64, descriptors_transfer) \
  X(readv, descriptors_transfer_vector) \
  X(writev, descriptors_transfer_vector) \
  X(lseek, descriptors_seek) \
  X(ftruncate, descriptors_truncate) \
  X(getdents64, descriptors_list) \
  X(close, descriptors_close) \
  X(dup, descriptors_duplicate) \
  X(dup3, descriptors_duplicate) \
  X(fcntl, descriptors_control) \
  X(openat, paths_open) \
  X(fstat, paths_stat) \
  X(newfstatat, paths_stat) \
  X(faccessat, paths_access) \
  X(readlinkat, paths_read_link) \
  X(truncate, paths_truncate) \
  X(mkdirat, paths_make_folder) \
  X(unlinkat, paths_remove) \
  X(renameat, paths_rename) \
  X(chdir, paths_change_folder) \
  X(fchdir, paths_change_folder) \
  X(getcwd, paths_get_folder) \
  X(mmap, mappings_map) \
  X(munmap, mappings_change) \
  X(mprotect, mappings_change) \
  X(madvise, mappings_change) \
  X(clock_gettime, clock_get_time) \
  X(getrusage, clock_get_usage) \
  X(times, clock_get_ticks) \
  X(nanosleep, clock_sleep) \
  X(clock_nanosleep, clock_sleep) \
  X(ppoll, clock_sleep) \
  X(pselect6, clock_sleep) \
  X(getrandom, identity_get_random) \
  X(getpid, identity_get_process) \
  X(gettid, identity_get_process) \
  X(getppid, identity_get_process) \
  X(sched_getaffinity, identity_get_affinity) \
  X(sysinfo, identity_get_system_figures) \
  X(prlimit64, identity_get_limit) \
  X(rt_sigaction, signals_set_action) \
  X(rt_sigprocmask, signals_set_mask) \
  X(setitimer, signals_set_timer) \
  X(kill, signals_send) \
  X(tgkill, signals_send) \
  X(exit, leave) \
  X(exit_group, leave) \
  X(futex, use_futex) \
  X(clone, start_another) \
  X(socket, open_socket) \
  X(connect, connect_socket) \
  X(getuid, pass_on) \
  X(geteuid, pass_on) \
  X(getgid, pass_on) \
  X(getegid, pass_on) \
  X(uname, pass_on) \
  X(statfs, pass_on) \
  X(clock_getres, pass_on) \
  X(getpriority, pass_on) \
  X(brk, succeed) \
  X(fsync, succeed) \
  X(fdatasync, succeed) \
  X(sync, succeed) \
  X(fadvise64, succeed) \
  X(fchmod, succeed) \
  X(fchmodat, succeed) \
  X(utimensat, succeed) \
  X(umask, succeed) \
  X(mlock, succeed) \
  X(munlock, succeed) \
  X(mlockall, succeed) \
  X(munlockall, succeed) \
  X(sigaltstack, succeed) \
  X(setpriority, succeed) \
  X(sched_yield, succeed) \
  X(sched_setaffinity, succeed) \
  X(mbind, succeed) \
  X(ioctl, decline) \
  X(statx, decline) \
  X(fallocate, decline) \
  X(faccessat2, decline) \
  X(clone3, decline) \
  X(sendfile, decline) \
  X(copy_file_range, decline) \
  X(get_mempolicy, decline) \
  X(perf_event_open, decline)

static const char *name_of(long number) {
#define SYSTEM_CALL(name) [SYS_##name] = #name,
  static const char *const names[] = {
#include "system_call_list.h"
  };
  bool is_listed = number >= 0 && (size_t)number < sizeof names / sizeof *names && names[number];
  return is_listed ? names[number] : "with an unknown number";
}

long system_calls_handle(const SystemCall *call) {
#define AS_ENTRY(name, handler) [SYS_##name] = (handler),
  static long (*const handlers[])(const SystemCall *) = {EACH_HANDLED_CALL(AS_ENTRY)};
  if ((size_t)call->number >= sizeof handlers / sizeof *handlers || !handlers[call->number])
    trouble_unsupported("makes the system call %s", name_of(call->number));
  long result = handlers[call->number](call);
  return result == -EFAULT && snapshot_allow_all_writes() ? handlers[call->number](call) : result;
}

static void on_system_call(int signal, siginfo_t *trap, void *context) {
  (void)signal, (void)trap;
  SystemCall call = processor_trapped_call(context);
  processor_set_result(context, system_calls_handle(&call));
}

#define LOAD(field, half) \
  BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field) + 4UL * (half))
#define IF_EQUAL(value, skip_if_so, skip_if_not) \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(value), skip_if_so, skip_if_not)

void system_calls_trap(void) {
  signals_catch(SIGSYS, on_system_call);
  uintptr_t gate = (uintptr_t)processor_after_system_call;
  struct sock_filter code[] = {
      LOAD(nr, 0),
      IF_EQUAL(SYS_rt_sigreturn, 4, 0),
      LOAD(instruction_pointer, 0),
      IF_EQUAL(gate, 0, 3),
      LOAD(instruction_pointer, 1),
      IF_EQUAL(gate >> 32, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
  };
  struct sock_fprog filter = {sizeof code / sizeof *code, code};
  KERNEL(prctl, PR_SET_NO_NEW_PRIVS, 1);
  if (KERNEL(seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) < 0)
    trouble_unsupported("runs on a system with no seccomp filters");
}
