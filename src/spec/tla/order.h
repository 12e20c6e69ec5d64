// order.h: TLC orders strings by when it first meets their text, which decides what CHOOSE picks.
// It meets the configuration's values, then each file's tokens other than strings, and last the
// strings, as it resolves each module. So files are parsed in its order.
#pragma once

#include "spec/tla/loader.h"

void order_meet_value(const Expression *value);

// Parses the modules that the root needs, directly or not.
void order_parse_all(Loader *loader, Module *root);
