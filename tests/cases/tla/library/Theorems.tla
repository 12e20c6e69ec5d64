\* check:
\* expect: holds
---- MODULE Theorems ----
EXTENDS TLAPS, FiniteSetTheorems, SequenceTheorems, FunctionTheorems, SequencesExtTheorems,
        FiniteSetsExtTheorems, BagsTheorems, FoldsTheorems, GraphTheorems, QuorumTheorems,
        DifferentialEquations, ShiViz
ASSUME OpToRel(<, 1..2) = {<<1, 2>>} /\ FiniteSubsetsOf({1}) = {{}, {1}}
ASSUME TransitiveClosureOn({<<1, 2>>, <<2, 1>>}, 1..2) = (1..2) \X (1..2)
ASSUME Scaling(2, SeqToBag(<<1, 1>>)) = <<4>>
THEOREM Cardinality({}) = 0 BY FS_EmptySet, SMT
====
