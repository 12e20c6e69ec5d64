---- MODULE RealTime ----
\* These fail when they are evaluated, since time would be a real number.
EXTENDS Reals
VARIABLE now

LOCAL RealTimeFormula == "native"
RTBound(action, subscript, earliest, latest) == RealTimeFormula
RTnow(subscript) == RealTimeFormula
====
