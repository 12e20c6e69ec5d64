// script.h: one execution as a list of choices, which docs/traces.md describes.
#pragma once

// Sends the script of what this run has executed.
void script_send(void);

// Takes a script from the checker's answer.
void script_read(void);
// Adds the script's next events to the graph.
void script_extend(void);
