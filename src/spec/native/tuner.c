#include "spec/native/tuner.h"

// In microseconds.
enum { FIRST_LOOK = 40000, QUICK_TICK = 500, SLOW_TICK = 10000, LATE = 2000000 };
// Nothing is compiled unless evaluation takes one in so many parts of the time.
enum { LEAST_SHARE = 8 };

static void emit_task(Emitter *emitter, const Task *task) {
  for (; task && task->part.node; task = task->also)
    if (task->steps)
      emit_steps(emitter, task->steps);
    else
      emit_node(emitter, task->part.node);
}

static void emit_all(Emitter *emitter, const Plan *plan) {
  for (int i = 0; i < plan->first_recall; i++)
    if (plan->tasks.items[i] != plan->initial)
      emit_task(emitter, plan->tasks.items[i]);
}

static void open_compiler(Tuner *tuner) {
  const Plan *plan = tuner->explorer->plan;
  Emitter emitter;
  emitter_open(&emitter, plan->code);
  emit_all(&emitter, plan);
  g_autofree char *text = emit_finish(&emitter), *key = compiler_hash(text);
  emitter_close(&emitter);
  compiler_open(&tuner->compiler, plan->code, key);
  tuner->is_open = true;
}

static void compile_hot_tasks(Tuner *tuner) {
  const Plan *plan = tuner->explorer->plan;
  int busy = 0;
  for (int i = 0; i < plan->tasks.count; i++)
    busy += tuner->samples[i];
  if (busy * LEAST_SHARE < tuner->sample_count)
    return;
  if (!tuner->is_open)
    open_compiler(tuner);
  for (int i = 0; i < plan->tasks.count; i++)
    if (tuner->samples[i])
      emit_task(&tuner->compiler.emitter, plan->tasks.items[i]);
  compiler_start(&tuner->compiler);
}

int64_t tuner_tick(Tuner *tuner) {
  const Plan *plan = tuner->explorer->plan;
  int64_t now = g_get_monotonic_time();
  if (!tuner->samples) {
    tuner->samples = g_new0(int, plan->tasks.count);
    tuner->start_time = now;
    tuner->next_time = now + FIRST_LOOK;
  }
  const Task *task = atomic_load_explicit(&tuner->explorer->running, memory_order_relaxed);
  if (task && task != plan->initial)
    tuner->samples[task->number]++;
  tuner->sample_count++;
  if (!compiler_poll(&tuner->compiler, false) && now >= tuner->next_time) {
    compile_hot_tasks(tuner);
    memset(tuner->samples, 0, plan->tasks.count * sizeof *tuner->samples);
    tuner->sample_count = 0;
    tuner->next_time = now + (now - tuner->start_time);
  }
  return now - tuner->start_time < LATE ? QUICK_TICK : SLOW_TICK;
}

bool tuner_compile_all(Tuner *tuner) {
  open_compiler(tuner);
  emit_all(&tuner->compiler.emitter, tuner->explorer->plan);
  compiler_start(&tuner->compiler);
  compiler_poll(&tuner->compiler, true);
  return !tuner->compiler.is_broken;
}

void tuner_close(Tuner *tuner) {
  if (tuner->is_open)
    compiler_close(&tuner->compiler);
  g_free(tuner->samples);
}
