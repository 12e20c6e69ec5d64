#include "spec/native/tuner.h"

// In microseconds.
enum { FIRST_LOOK = 40000, QUICK_TICK = 500, SLOW_TICK = 10000, LATE = 2000000 };
// Nothing is compiled unless evaluation takes one in so many parts of the time.
enum { LEAST_SHARE = 8 };

static void emit_all(Emitter *emitter, const Workload *load) {
  for (int i = 0; i < load->count; i++)
    load->emit(emitter, load->subject, i);
}

static void open_compiler(Tuner *tuner) {
  if (tuner->is_open)
    return;
  const Workload *load = &tuner->load;
  Emitter emitter;
  emitter_open(&emitter, load->code);
  emit_all(&emitter, load);
  g_autofree char *text = emit_finish(&emitter), *key = compiler_hash(text);
  emitter_close(&emitter);
  compiler_open(&tuner->compiler, load->code, key);
  tuner->is_open = true;
}

static void compile_hot_pieces(Tuner *tuner) {
  const Workload *load = &tuner->load;
  int busy = 0;
  for (int i = 0; i < load->count; i++)
    busy += tuner->samples[i];
  if (busy * LEAST_SHARE < tuner->sample_count)
    return;
  open_compiler(tuner);
  for (int i = 0; i < load->count; i++)
    if (tuner->samples[i])
      load->emit(&tuner->compiler.emitter, load->subject, i);
  compiler_start(&tuner->compiler);
}

int64_t tuner_tick(Tuner *tuner) {
  const Workload *load = &tuner->load;
  int64_t now = g_get_monotonic_time();
  if (!tuner->samples) {
    tuner->samples = g_new0(int, load->count);
    tuner->start_time = now;
    tuner->next_time = now + FIRST_LOOK;
  }
  int piece = atomic_load_explicit(load->running, memory_order_relaxed);
  if (piece >= 0)
    tuner->samples[piece]++;
  tuner->sample_count++;
  if (!compiler_poll(&tuner->compiler) && now >= tuner->next_time) {
    compile_hot_pieces(tuner);
    memset(tuner->samples, 0, load->count * sizeof *tuner->samples);
    tuner->sample_count = 0;
    tuner->next_time = now + (now - tuner->start_time);
  }
  return now - tuner->start_time < LATE ? QUICK_TICK : SLOW_TICK;
}

bool tuner_compile_all(Tuner *tuner, const atomic_bool *is_stopped) {
  open_compiler(tuner);
  emit_all(&tuner->compiler.emitter, &tuner->load);
  compiler_start(&tuner->compiler);
  while (compiler_poll(&tuner->compiler) && !*is_stopped)
    g_usleep(QUICK_TICK);
  return !tuner->compiler.is_broken;
}

void tuner_close(Tuner *tuner) {
  if (tuner->is_open)
    compiler_close(&tuner->compiler);
  g_free(tuner->samples);
}
