#include "program/runtime/signals.h"

#include "program/runtime/control.h"
#include "program/runtime/engine.h"
#include "program/runtime/identity.h"
#include "program/runtime/link.h"
#include "program/runtime/snapshot.h"
#include "program/runtime/trouble.h"

#include <errno.h>
#include <sys/syscall.h>
#include <sys/time.h>

enum { LOWEST_MAPPING = 4096, LARGEST_FRAME = 64 << 20 };

// The kernel's `struct sigaction`.
typedef struct {
  void (*handler)(int);
  unsigned long flags;
  void *restorer;
  uint64_t mask;
} Action;

static void (*handlers[NSIG])(int);

static const char *cause_of(const siginfo_t *fault, uintptr_t stack_pointer) {
  if (fault->si_signo == SIGFPE)
    return fault->si_code == FPE_INTDIV ? "an integer division by zero" : "an arithmetic fault";
  if (fault->si_signo != SIGSEGV && fault->si_signo != SIGBUS)
    return "an illegal instruction or a trap";
  if (fault->si_code != SI_KERNEL && (uintptr_t)fault->si_addr < LOWEST_MAPPING)
    return "a null pointer";
  return (uintptr_t)fault->si_addr - stack_pointer + LOWEST_MAPPING < LARGEST_FRAME
             ? "a stack overflow"
             : "an invalid address";
}

static void on_fault(int signal, siginfo_t *fault, void *context) {
  if (signal == SIGSEGV &&
      (snapshot_allow_write(fault->si_addr) || engine_absorb_fault(fault->si_addr)))
    return;
  site_abandon_walk();
  trouble_fatal(KIND_CRASH, "crashes on %s (SIG%s)",
                cause_of(fault, processor_stack_pointer(context)), sigabbrev_np(signal));
}

// The checker sends this again until it is answered.
static void on_stall(int signal, siginfo_t *request, void *context) {
  (void)signal, (void)context;
  if (!link_is_busy())
    trouble_limit("has computed for %g s and made no call, so it may never end (see --stall-limit)",
                  request->si_value.sival_int / 1000.0);
}

// A handler may never return, so its signal is not blocked while it runs.
void signals_catch(int signal, void (*handler)(int, siginfo_t *, void *)) {
  struct sigaction action = {.sa_sigaction = handler,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  sigaction(signal, &action, NULL);
}

void signals_start(void) {
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
    signals_catch(faults[i], on_fault);
  signals_catch(SIGXCPU, on_stall);
  sigprocmask(SIG_SETMASK, &(sigset_t){0}, NULL);
}

long signals_set_action(const SystemCall *call) {
  int signal = (int)call->arguments[0];
  const Action *action = (const Action *)call->arguments[1];
  if (signal <= 0 || signal >= NSIG)
    return -EINVAL;
  Action old = {.handler = handlers[signal]};
  if (action)
    handlers[signal] = action->handler;
  if (call->arguments[2])
    *(Action *)call->arguments[2] = old;
  return 0;
}

long signals_set_mask(const SystemCall *call) {
  if (call->arguments[2])
    *(uint64_t *)call->arguments[2] = 0;
  return 0;
}

long signals_set_timer(const SystemCall *call) {
  trouble_assumption("the program's alarms and timers never fire");
  if (call->arguments[2])
    *(struct itimerval *)call->arguments[2] = (struct itimerval){0};
  return 0;
}

long signals_send(const SystemCall *call) {
  int signal = (int)call->arguments[call->number == SYS_tgkill ? 2 : 1];
  if ((int)call->arguments[0] != identity_process())
    trouble_unsupported("sends a signal to another process");
  if (signal <= 0 || signal >= NSIG)
    return signal ? -EINVAL : 0;
  if (signal == SIGABRT)
    trouble_fatal(KIND_ASSERTION, "aborts");
  if (handlers[signal] == SIG_DFL)
    trouble_fatal(KIND_CRASH, "ends itself with signal %d", signal);
  if (handlers[signal] != SIG_IGN)
    ((void (*)(int, siginfo_t *, void *))(void *)handlers[signal])(
        signal, &(siginfo_t){.si_signo = signal}, NULL);
  return 0;
}

EXPORTED _Noreturn void signals_fail_assertion(const char *expression) __asm__("__assert_fail");
void signals_fail_assertion(const char *expression) {
  trouble_fatal(KIND_ASSERTION, "fails the assertion `%s`", expression);
}
