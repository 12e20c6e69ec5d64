// story.h: tells a counterexample's run as the named actions that make it, and what each changes.
#pragma once

#include "spec/model/explorer.h"

void story_tell(Explorer *explorer, const Counterexample *counterexample, Finding *finding);

// The name of an action, with the values that its parameters have now.
const char *story_title(Arena *arena, const Node *mark);

// The values that the node's names have now. Those that have none are left out.
NamedList story_values(Result *result, const Node *node);
