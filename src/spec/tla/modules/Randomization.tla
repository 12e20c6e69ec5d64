---- MODULE Randomization ----
RandomSubset(size, S) == "native"
RandomSetOfSubsets(draws, meanSize, S) == "native"

LOCAL INSTANCE FiniteSets
LOCAL INSTANCE Naturals

\* How many different subsets each of five trials gives.
TestRandomSetOfSubsets(draws, meanSize, S) ==
  [trial \in 1..5 |-> Cardinality(RandomSetOfSubsets(draws, meanSize, S))]
====
