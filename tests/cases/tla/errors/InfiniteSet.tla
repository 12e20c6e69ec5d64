\* check:
\* expect: evaluation line=6 says=infinite
---- MODULE InfiniteSet ----
EXTENDS Naturals
VARIABLE x
Init == x \in Nat \* Here.
Spec == Init /\ [][UNCHANGED x]_x
====
