// frontier.h: the pieces of work that no worker has yet, shared by all workers.
#pragma once

#include "program/explore/trail.h"

// It starts with the whole tree.
Frontier *frontier_new(int workers);
void frontier_free(Frontier *frontier);

// These take over the path. The second drops one that it has been given before, and says so.
void frontier_add(Frontier *frontier, Path path);
bool frontier_add_once(Frontier *frontier, Path path);

// Waits for work. Returns false once all workers wait, or the frontier is closed.
bool frontier_take(Frontier *frontier, Path *path);

// Whether some worker waits in vain. Cheap enough to ask after every run.
bool frontier_is_hungry(const Frontier *frontier);

void frontier_close(Frontier *frontier);
// Returns whether the frontier closed within that time.
bool frontier_await_closing(Frontier *frontier, double seconds);
