// explain.h: turns what a process says about a problem into a part of the result.
#pragma once

#include "program/threads/conversation.h"

// Reports the problem of the current segment. Returns true if that made it the first finding of the
// result, and its run is more than an interleaving.
bool explain_problem(const Conversation *conversation, const Event *problem);
