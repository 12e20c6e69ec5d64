---- MODULE TLCExt ----
LOCAL INSTANCE TLC

AssertEq(left, right) ==
  IF left = right THEN TRUE ELSE Print(<<"AssertEq", left, "differs from", right>>, FALSE)

TLCGetOrDefault(key, default) == "native"

\* It gives what the register held before.
TLCGetAndSet(key, Combine(_, _), value, default) ==
  CHOOSE before \in {TLCGetOrDefault(key, default)} : TLCSet(key, Combine(before, value))

TLCModelValue(name) == "native"
TLCFP(value) == "native"
TLCNoOp(value) == value
TLCCache(expression, key) == expression

\* These fail when they are evaluated.
Trace == "native"
CounterExample == "native"
ToTrace(counterexample) == "native"
TLCDefer(expression) == "native"
PickSuccessor(condition) == "native"
TLCEvalDefinition(name) == "native"

LOCAL Fails(Attempt(_)) == "native"

\* The message is not compared, since the wording of errors is not TLC's.
AssertError(message, expression) == Fails(LAMBDA unused : expression)
====
