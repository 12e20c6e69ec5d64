// ignore.h: the rules of `--ignore`, each written KIND or KIND:FILE or KIND:FUNCTION.
#pragma once

#include "report/result.h"

bool ignore_is_valid(const char *rule);
bool ignore_covers(const Words *rules, Kind kind, const Places *places);
