-------------------------------- MODULE Tank --------------------------------
\* The stored traces hold checksums of this file and its configurations, so none may change.
EXTENDS Naturals
VARIABLE level

Fill == level = 0 /\ level' = 2
Drain == level > 0 /\ level' = 0
Drip == level = 2 /\ level' = 3
Next == Fill \/ Drain \/ Drip
Spec == level = 0 /\ [][Next]_level /\ WF_level(Next)

Safe == level < 3
Overflows == <>(level = 3)
=============================================================================
