// refused.c: the operators that a specification may name, but that fail when they are evaluated.
#include "spec/library/tables.h"

#include <glib.h>

#define NO_REALS "there are no real numbers but the integers"
#define NO_TRACE "a specification cannot read the trace that led to a state"
#define NO_BINARY "TLC's binary files are not known here; use the module Json"

#define EACH_REFUSAL(X) \
  X(real, "Reals", "Real", 0, NO_REALS) \
  X(quotient, "Reals", "/", 2, NO_REALS "; \\div divides those") \
  X(infinity, "Reals", "Infinity", 0, NO_REALS) \
  X(real_time, "RealTime", "RealTimeFormula", 0, "RTBound and RTnow need real numbers") \
  X(integrate, "DifferentialEquations", "Integrate", 4, NO_REALS) \
  X(trace, "TLCExt", "Trace", 0, NO_TRACE) \
  X(counterexample, "TLCExt", "CounterExample", 0, NO_TRACE) \
  X(to_trace, "TLCExt", "ToTrace", 1, NO_TRACE) \
  X(defer, "TLCExt", "TLCDefer", 1, "nothing is evaluated after a behaviour has ended") \
  X(pick, "TLCExt", "PickSuccessor", 1, "a check does not wait for input") \
  X(definition, "TLCExt", "TLCEvalDefinition", 1, "definitions cannot be looked up by a string") \
  X(explored_trace, "Toolbox", "_TETrace", 0, NO_TRACE) \
  X(position, "Toolbox", "_TEPosition", 0, NO_TRACE) \
  X(host, "ShiViz", "Host", 0, NO_TRACE) \
  X(clock, "ShiViz", "Clock", 0, NO_TRACE) \
  X(serialize, "IOUtils", "IOSerialize", 3, NO_BINARY) \
  X(deserialize, "IOUtils", "IODeserialize", 2, NO_BINARY) \
  X(layout, "SVG", "NodesOfDirectedMultiGraph", 3, "graphs are not laid out here")

#define AS_FUNCTION(label, module, name, arity, reason) \
  static Value refuse_##label(G_GNUC_UNUSED const NativeCall *call) { \
    native_refuse(module "!" name, reason); \
  }
EACH_REFUSAL(AS_FUNCTION)

#define AS_ROW(label, module, name, arity, reason) \
  {module, name, arity, NATIVE_VARIES, refuse_##label},
const Native refused_natives[] = {EACH_REFUSAL(AS_ROW){0}};
