---- MODULE SequencesExtTheorems ----
EXTENDS Sequences, SequencesExt, Functions, Integers, WellFoundedInduction

StrictPrefixesDetermineDef(S, Step(_, _)) == WFDefOn(OpToRel(IsStrictPrefix, Seq(S)), Seq(S), Step)
StrictSuffixesDetermineDef(S, Step(_, _)) == WFDefOn(OpToRel(IsStrictSuffix, Seq(S)), Seq(S), Step)

LOCAL Shortening(f, S, start, Step(_, _), Shorter(_)) ==
  f = [s \in Seq(S) |-> IF Len(s) = 0 THEN start ELSE Step(f[Shorter(s)], s)]

TailInductiveDefConclusion(f, S, start, Step(_, _)) == Shortening(f, S, start, Step, Tail)
TailInductiveDefHypothesis(f, S, start, Step(_, _)) ==
  f = CHOOSE g : TailInductiveDefConclusion(g, S, start, Step)

FrontInductiveDefConclusion(f, S, start, Step(_, _)) == Shortening(f, S, start, Step, Front)
FrontInductiveDefHypothesis(f, S, start, Step(_, _)) ==
  f = CHOOSE g : FrontInductiveDefConclusion(g, S, start, Step)
====
