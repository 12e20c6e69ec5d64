---- MODULE FiniteSets ----
IsFiniteSet(S) == "native"
Cardinality(S) == "native"
====
