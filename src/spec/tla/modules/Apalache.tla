---- MODULE Apalache ----
\* The operators of the Apalache model checker, with the meanings that they have under TLC.
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL Sets == INSTANCE FiniteSetsExt

\* Hints that change nothing here.
target := value == target = value
Skolem(formula) == formula
Expand(S) == S
ConstCardinality(formula) == formula

\* To Apalache, these two stand for any value that fits.
Gen(size) == {}
Guess(S) == CHOOSE member \in S : TRUE

MkSeq(length, ItemAt(_)) == [index \in 1..length |-> ItemAt(index)]
FunAsSeq(f, length, capacity) == SubSeq(MkSeq(capacity, LAMBDA index : f[index]), 1, length)
SetAsFun(pairs) ==
  [key \in {pair[1] : pair \in pairs} |-> (CHOOSE pair \in pairs : pair[1] = key)[2]]

\* Combine takes the result so far first.
ApaFoldSeqLeft(Combine(_, _), base, s) == "native"
ApaFoldSet(Combine(_, _), base, S) ==
  Sets!FoldSet(LAMBDA member, total : Combine(total, member), base, S)
Repeat(Combine(_, _), times, base) == ApaFoldSet(Combine, base, 1..times)
====
