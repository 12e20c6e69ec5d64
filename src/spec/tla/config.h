// config.h: TLC's configuration files.
#pragma once

#include "spec/tla/loader.h"

#define EACH_SECTION(X) \
  X(SECTION_CONSTANTS, "CONSTANT CONSTANTS") \
  X(SECTION_CHECK_DEADLOCK, "CHECK_DEADLOCK") \
  X(SECTION_INIT, "INIT") \
  X(SECTION_NEXT, "NEXT") \
  X(SECTION_SPECIFICATION, "SPECIFICATION") \
  X(SECTION_SYMMETRY, "SYMMETRY") \
  X(SECTION_VIEW, "VIEW") \
  X(SECTION_ALIAS, "ALIAS") \
  X(SECTION_INVARIANTS, "INVARIANT INVARIANTS") \
  X(SECTION_PROPERTIES, "PROPERTY PROPERTIES") \
  X(SECTION_CONSTRAINTS, "CONSTRAINT CONSTRAINTS") \
  X(SECTION_ACTION_CONSTRAINTS, "ACTION_CONSTRAINT ACTION_CONSTRAINTS") \
  X(SECTION_POSTCONDITIONS, "POSTCONDITION POSTCONDITIONS") \
  X(SECTION_POSSIBLE, "_POSSIBLE") \
  X(SECTION_UNSUPPORTED, "_PERIODIC _RL_REWARD")

#define AS_SECTION(name, keywords) name,
// Those before SECTION_INVARIANTS take one name.
typedef enum { EACH_SECTION(AS_SECTION) SECTION_COUNT } Section;

typedef struct {
  Expression *name;
  const char *module; // The M of `<- [M]`, or NULL.
  bool is_value;      // Given with `=`, so that its names are model values.
  Expression *value;
} Assignment;

typedef struct {
  Expressions names[SECTION_COUNT];
  VECTOR(Assignment) assignments; // Of two for one name, the later counts.
} Config;

// A module's file may hold its configuration too, after `---- CONFIG Name ----`.
void config_parse(Config *config, const Source *source, Result *result);

// For `N=3` or `Procs<-Small` on the command line.
void config_parse_assignment(Config *config, const char *text, Result *result);

// Resolves its names, and gives the module's constants and definitions their replacements.
void config_apply(Config *config, Loader *loader, Module *root);
