// session.h: one check of a specification. One thread, with a deep stack, loads and searches, while
// the calling thread watches the limits, shows progress and has code compiled.
#pragma once

#include "report/printer.h"
#include "spec/check.h"
#include "spec/library/host.h"
#include "spec/native/tuner.h"

typedef struct {
  const SpecOptions *options;
  Result *result;
  const SpecRun *saved; // The one run to make again, or NULL.
  SpecRun *found;

  atomic_bool is_stopped;
  Heap *heap;
  Host host;
  Printer printer;

  GMutex lock; // Guards the rest.
  GCond has_changed;
  const Search *search; // That is under way.
  bool is_reporting, is_over;
  double report_start;
  const char *limit;
  Tuner tuner;
} Session;

// Runs the work in a workspace. It must catch its own failures.
void session_run(Session *session, void (*work)(Session *));

// Runs the search that the options ask for. It is cut short in the result if a limit stops it.
// From then until session_resume, no limit keeps what it has found from being reported.
Statistics session_search(Session *session, Search *search, Explorer *explorer, Workload load);
void session_resume(Session *session);

Search session_new_search(Session *session, Model *model);

// Gives a thread that has none a workspace and a machine. Returns false if there is no memory.
bool session_join(Session *session, const Code *code);
void session_leave(void);
