// renewal.h: makes the translation that is to take the place of the one in a file. The old one may
// show options that were given on the official translator's command line, and those are kept.
#pragma once

#include "spec/pluscal/landmarks.h"
#include "spec/pluscal/translation.h"

typedef struct {
  int start, end; // Offsets into the source.
} Stretch;

typedef struct {
  Translation translation;
  const char *heading;       // A comment line to go before it, with `kept_options` and a checksum.
  const char *kept_options;  // Those that only the old translation shows, or NULL.
  bool keeps_fairness;       // One of them is about fairness.
  bool drops_fairness;       // The old `Spec` has fairness that is neither the new one's nor kept.
  const char *difference;    // Where the old translation means something else, in words, or NULL.
  bool is_untouched;         // Apart from additions, it is empty or exactly as everyway wrote it.
  VECTOR(Stretch) additions; // Whole lines that were put into it by hand, in order.
} Renewal;

// There must be an algorithm. The translation has no text after an error.
Renewal renewal_make(const Landmarks *landmarks, Result *result);
