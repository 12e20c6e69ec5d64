// signals.h: crashes, aborts and failed assertions become findings. The program's own handlers are
// kept aside, and run only when it raises their signal itself.
#pragma once

#include "program/runtime/processor.h"

#include <signal.h>

void signals_start(void);
void signals_catch(int signal, void (*handler)(int, siginfo_t *, void *));

long signals_set_action(const SystemCall *call);
long signals_set_mask(const SystemCall *call);
long signals_set_timer(const SystemCall *call);
long signals_send(const SystemCall *call);
