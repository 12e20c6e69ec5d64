// normal.h: turns a formula into a term, with no recursion along chains.
#pragma once

#include "search/liveness/term.h"

Term *normal_form(Terms *terms, const Formula *formula);
