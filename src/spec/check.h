// check.h: checks a specification, from its files to the result.
#pragma once

#include "report/result.h"
#include "search/search.h"

#include <stdio.h>

typedef enum { ENGINE_AUTO, ENGINE_INTERPRETER, ENGINE_NATIVE } Engine;

typedef enum {
  FAIR_NONE,
  FAIR_WEAK,
  FAIR_STRONG,
  FAIR_PROCESS_WEAK,
  FAIR_PROCESS_STRONG,
  FAIR_GLOBAL
} Fairness;

typedef struct {
  const char *file, *config;
  Words constants, folders, ignore;
  bool keeps_going, allows_deadlock, allows_io, shows_coverage;
  Engine engine;
  Fairness fairness; // For CSP#.
  int assertion;     // The only one to check, counted from 1, or 0 for all.
  int workers;
  int random_runs, depth, seed; // For a simulation.
  double max_seconds;           // 0 for no limit.
  uint64_t max_memory;
  FILE *print_stream; // Where what it prints is shown. NULL if the result is not for a person.
} SpecOptions;

// The lists live in the result's arena.
typedef struct {
  Script script;
  Words files; // That the specification was read from.
} SpecRun;

// Fills in the run of the first finding.
void spec_check(const SpecOptions *options, Result *result, SpecRun *run);
void spec_replay(const SpecOptions *options, Result *result, const SpecRun *run);
