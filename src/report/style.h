// style.h: writes text for people, in colour on a terminal, and with control characters made
// harmless.
#pragma once

#include "report/result.h"

#include <stdio.h>

#define BOLD "1"
#define FAINT "2"
#define RED "1;31"
#define GREEN "1;32"
#define YELLOW "1;33"

// `style` may be NULL.
void put(FILE *stream, const char *style, const char *format, ...) PRINTS(3);

// As "file:line". The caller frees it.
char *place_text(Place place);

// Shows the place's line, and if asked, points at its column.
void put_source_line(FILE *stream, Place place, bool has_caret);
