---- MODULE NaturalsInduction ----
\* Proofs are skipped, so the modules of theorems hold only their definitions.
EXTENDS Integers

LOCAL Unrolled(g, indices, first, start, Step(_, _)) ==
  [index \in indices |-> IF index = first THEN start ELSE Step(g[index - 1], index)]

NatInductiveDefConclusion(f, start, Step(_, _)) == f = Unrolled(f, Nat, 0, start, Step)
NatInductiveDefHypothesis(f, start, Step(_, _)) ==
  f = CHOOSE g : NatInductiveDefConclusion(g, start, Step)

FiniteNatInductiveDefConclusion(f, start, Step(_, _), first, last) ==
  f = Unrolled(f, first..last, first, start, Step)
FiniteNatInductiveDefHypothesis(f, start, Step(_, _), first, last) ==
  f = CHOOSE g : FiniteNatInductiveDefConclusion(g, start, Step, first, last)
====
