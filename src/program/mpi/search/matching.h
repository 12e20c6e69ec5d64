// matching.h: MPI's rules for which message meets which receive.
//
// A message goes to the earliest receive that fits it, and a receive takes the earliest message of
// a sender that fits. What these rules leave open is a choice, made in choices.c.
#pragma once

#include "program/mpi/search/run.h"

void matching_reset(Rank *rank);

void matching_post(Run *run, Rank *rank);
void matching_ask_to_cancel(Run *run, Rank *rank);

bool matching_fits(Address pattern, const Transfer *message);

// The sender's earliest message that fits, or NULL.
Transfer *matching_first_message(const Rank *receiver, Address pattern, int sender);
// The earliest receive that the message fits, or NULL.
Transfer *matching_first_receive(const Rank *receiver, const Transfer *message);

// These carry out a choice, and all that follows from it.
void matching_choose(Run *run, Transfer *receive, Transfer *message);
void matching_cancel(Run *run, Transfer *transfer);
