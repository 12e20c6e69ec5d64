---- MODULE FiniteSetTheorems ----
EXTENDS FiniteSets, Integers, Functions, WellFoundedInduction

FiniteSubsetsOf(S) == {part \in SUBSET S : IsFiniteSet(part)}
StrictSubsetOrdering(S) ==
  OpToRel(LAMBDA part, whole : part # whole /\ part \subseteq whole, SUBSET S)
====
