// send_rules.h: what MPI demands of a send, and of the receive that it meets.
#pragma once

#include "program/mpi/search/run.h"

void send_rules_check_post(Run *run, Transfer *message);
void send_rules_check_match(Run *run, const Transfer *receive, const Transfer *message);
