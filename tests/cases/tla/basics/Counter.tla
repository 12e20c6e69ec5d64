------------------------------- MODULE Counter -------------------------------
EXTENDS Naturals
VARIABLES v, w

Inc == v < 2 /\ v' = v + 1
Both == Inc /\ w' = w
Following == v + 1

CanInc == ENABLED Inc
CanChange == ENABLED <<Inc>>_v
CanDiffer == ENABLED (v' = 5 /\ ~UNCHANGED v)
CanFollow == ENABLED (v' = 5 /\ Following' = 6)
CanPart == ENABLED (v' = 1 /\ w' = 2)
Fair == WF_v(Inc)
Spec == [][Both]_<<v, w>> /\ WF_<<v, w>>(Both)
=============================================================================
