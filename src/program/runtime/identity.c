#include "program/runtime/identity.h"

#include "program/runtime/control.h"
#include "program/runtime/engine.h"
#include "program/runtime/link.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

// Above any real process id.
enum { FIRST_PROCESS = 5000000 };

static _Thread_local uint64_t draws;
static _Thread_local int thread_number;

void identity_set_thread(int number) {
  thread_number = number;
}

long identity_process(void) {
  return FIRST_PROCESS + link_settings()->actor;
}

void identity_fill_randomly(void *bytes, size_t size) {
  engine_note_effect();
  for (size_t i = 0; i < size; i++)
    ((unsigned char *)bytes)[i] = hash_mix(identity_process() + thread_number, draws++);
}

long identity_get_random(const SystemCall *call) {
  identity_fill_randomly((void *)call->arguments[0], call->arguments[1]);
  return call->arguments[1];
}

long identity_get_process(const SystemCall *call) {
  return call->number == SYS_getppid
             ? FIRST_PROCESS - 1
             : identity_process() + (call->number == SYS_gettid ? thread_number : 0);
}

long identity_get_affinity(const SystemCall *call) {
  *(unsigned long *)call->arguments[2] = ~0UL >> (64 - get_nprocs());
  return sizeof(unsigned long);
}

long identity_get_system_figures(const SystemCall *call) {
  struct sysinfo real = {0};
  KERNEL(sysinfo, &real);
  *(struct sysinfo *)call->arguments[0] = (struct sysinfo){
      .totalram = real.totalram, .freeram = real.totalram / 2, .mem_unit = real.mem_unit};
  return 0;
}

// A new limit would outlast the run, so it is accepted and not set.
long identity_get_limit(const SystemCall *call) {
  return KERNEL(prlimit64, 0, call->arguments[1], NULL, call->arguments[3]);
}

// The libraries get what follows from the processor or the real clock, with no system call.

EXPORTED int get_nprocs(void) {
  return link_settings()->processors;
}

EXPORTED int get_nprocs_conf(void) {
  return get_nprocs();
}

long identity_real_sysconf(int name) __asm__("__sysconf");

EXPORTED long sysconf(int name) {
  return name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF ? get_nprocs()
                                                                      : identity_real_sysconf(name);
}

EXPORTED int sched_getcpu(void) {
  return 0;
}

// std::random_device::_M_getval()
EXPORTED unsigned identity_random_device(void) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned identity_random_device(void) {
  unsigned value;
  identity_fill_randomly(&value, sizeof value);
  return value;
}

static bool choose_name(char *pattern, int suffix_length) {
  static const char blanks[] = "XXXXXX";
  long start = (long)strlen(pattern) - suffix_length - (long)strlen(blanks);
  if (start < 0 || strncmp(pattern + start, blanks, strlen(blanks)) != 0) {
    errno = EINVAL;
    return false;
  }
  identity_fill_randomly(pattern + start, strlen(blanks));
  for (char *letter = pattern + start; letter < pattern + start + strlen(blanks); letter++)
    *letter = (char)('a' + (unsigned char)*letter % 26);
  return true;
}

EXPORTED int mkostemps(char *pattern, int suffix_length, int flags) {
  if (!choose_name(pattern, suffix_length))
    return -1;
  return open(pattern, (flags & ~O_ACCMODE) | O_RDWR | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
}

EXPORTED int mkstemps(char *pattern, int suffix_length) {
  return mkostemps(pattern, suffix_length, 0);
}

EXPORTED int mkstemp(char *pattern) {
  return mkostemps(pattern, 0, 0);
}

EXPORTED int mkstemp64(char *pattern) __attribute__((alias("mkstemp")));

EXPORTED char *mkdtemp(char *pattern) {
  return choose_name(pattern, 0) && mkdir(pattern, S_IRWXU) == 0 ? pattern : NULL;
}
