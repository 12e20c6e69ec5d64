---- MODULE WellFoundedInduction ----
\* A relation R is a set of pairs.
EXTENDS NaturalsInduction

OpToRel(Less(_, _), S) == {pair \in S \X S : Less(pair[1], pair[2])}
PreImage(Map(_), S, R) == OpToRel(LAMBDA a, b : <<Map(a), Map(b)>> \in R, S)
SetLessThan(bound, R, S) == {lower \in S : <<lower, bound>> \in R}

LexPairOrdering(R, Q, S, T) ==
  OpToRel(LAMBDA a, b : <<a[1], b[1]>> \in R \/ (a[1] = b[1] /\ <<a[2], b[2]>> \in Q), S \X T)
LexProductOrdering(R, S, length) ==
  LET Decides(a, b, place) ==
        <<a[place], b[place]>> \in R /\ \A before \in 1..(place - 1) : a[before] = b[before]
  IN OpToRel(LAMBDA a, b : \E place \in 1..length : Decides(a, b, place), [1..length -> S])

IsTransitivelyClosedOn(R, S) ==
  \A top \in S : \A middle \in SetLessThan(top, R, S) :
    SetLessThan(middle, R, S) \subseteq SetLessThan(top, R, S)
TransitiveClosureOn(R, S) ==
  LET closed ==
        {Q \in SUBSET (S \X S) : (S \X S) \cap R \subseteq Q /\ IsTransitivelyClosedOn(Q, S)}
  IN {pair \in S \X S : \A Q \in closed : pair \in Q}
IsWellFoundedOn(R, S) ==
  \A chain \in [Nat -> S] : \E index \in Nat : <<chain[index + 1], chain[index]>> \notin R

WFInductiveDefines(f, S, Step(_, _)) == f = [key \in S |-> Step(f, key)]
OpDefinesFcn(f, S, Step(_, _)) == f = CHOOSE g : WFInductiveDefines(g, S, Step)
WFInductiveUnique(S, Step(_, _)) ==
  \A f, g : f = g \/ ~WFInductiveDefines(f, S, Step) \/ ~WFInductiveDefines(g, S, Step)
WFDefOn(R, S, Step(_, _)) ==
  \A key \in S : \A f, g :
    Step(f, key) = Step(g, key) \/ \E lower \in SetLessThan(key, R, S) : f[lower] # g[lower]
====
