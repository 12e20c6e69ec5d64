// switches.h: the translator's options, as in `PlusCal options (wf, label)`.
#pragma once

#include "report/result.h"

typedef enum {
  FAIRNESS_UNSAID,
  FAIRNESS_WF,
  FAIRNESS_SF,
  FAIRNESS_WF_NEXT,
  FAIRNESS_NOF
} FairnessSwitch;

typedef struct {
  FairnessSwitch fairness;
  bool adds_labels;
  bool omits_terminating;
  bool is_before_1_5; // Such versions never leave out `pc`.
  const char *label_root;
  int line_width;
} Switches;

// Those that the text states, over the defaults. One that is not understood gets a note.
Switches switches_stated(Span text, Result *result);

// Adds the options in the list that begins with the parenthesis at `list`.
void switches_read(Switches *switches, const Source *source, const char *list, Result *result);

// The options that `switches` has beyond `stated`, with commas between. NULL if there are none.
const char *switches_beyond(Switches switches, Switches stated, Arena *arena);
