// csp.h: checks the assertions of a CSP# model, from its files to the result.
#pragma once

#include "spec/session.h"

void csp_check(Session *session);
