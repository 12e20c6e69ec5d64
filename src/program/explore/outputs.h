// outputs.h: the distinct outputs of complete executions. One thread uses it at a time, and a
// zeroed one is empty.
#pragma once

#include "report/result.h"

#include <glib.h>

typedef struct {
  uint64_t *hashes;
  size_t capacity;
  size_t count;
  bool is_full;
  VECTOR(GString *) texts;
  size_t text_size;
} Outputs;

// Returns true if the output is new and there is room to list it, with `outputs_list`.
bool outputs_count(Outputs *outputs, uint64_t hash);
void outputs_list(Outputs *outputs, GString *text);

void outputs_report(Outputs *outputs, Result *result);
void outputs_clear(Outputs *outputs);
