\* check:
\* expect: holds
---- MODULE Chance ----
EXTENDS Naturals, FiniteSets, TLC, TLCExt, Randomization
Huge == [1..50 -> [flags : SUBSET (1..80), size : 1..1000]]
ASSUME RandomElement(Huge) \in Huge /\ AssertError("", RandomElement({}))
ASSUME {RandomElement({1, 2, 3}) : draw \in 1..200} = {1, 2, 3}
ASSUME \A S \in {RandomSubset(5, Huge)} : Cardinality(S) = 5 /\ S \subseteq Huge
ASSUME \A size \in 0..20 : Cardinality(RandomSubset(size, 1..20)) = size
ASSUME RandomSubset(3, [1..2 -> {i \in 1..1000 : i = 7}]) = {<<7, 7>>}
ASSUME RandomSetOfSubsets(10, 3, 1..9) \subseteq SUBSET (1..9)
ASSUME RandomSetOfSubsets(2, 3, 1..3) = {1..3} /\ AssertError("", RandomSetOfSubsets(2, 4, 1..3))
====
