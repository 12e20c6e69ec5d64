---- MODULE FiniteSetsExt ----
EXTENDS Integers, FiniteSets, Folds, Functions

\* Combine takes a member, and then the result so far.
FoldSet(Combine(_, _), base, S) == "native"
ReduceSet(Combine(_, _), S, base) == FoldSet(Combine, base, S)
MapThenSumSet(Map(_), S) == FoldSet(LAMBDA member, sum : Map(member) + sum, 0, S)
SumSet(S) == FoldSet(LAMBDA term, sum : term + sum, 0, S)
ProductSet(S) == FoldSet(LAMBDA factor, product : factor * product, 1, S)
Quantify(S, Test(_)) == "native"

LOCAL GreatestInteger(S) == "native"
LOCAL LeastInteger(S) == "native"
Max(S) == GreatestInteger(S)
Min(S) == LeastInteger(S)

FlattenSet(sets) == UNION sets
SymDiff(S, T) == (S \cup T) \ (S \cap T)
kSubset(size, S) == "native"

\* The sets that come of taking one member from each of the sets.
Choices(sets) ==
  FoldSet(LAMBDA S, choices : {choice \cup {member} : choice \in choices, member \in S}, {{}}, sets)

ChooseUnique(S, Test(_)) ==
  LET passing == {member \in S : Test(member)} IN CHOOSE only \in passing : passing = {only}
====
