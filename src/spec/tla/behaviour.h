// behaviour.h: checks a TLA+ specification, from its files to the result.
#pragma once

#include "spec/session.h"

void behaviour_check(Session *session);
