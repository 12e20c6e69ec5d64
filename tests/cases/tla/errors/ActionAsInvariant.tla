\* check:
\* expect: error line=2 says="state predicate"
---- MODULE ActionAsInvariant ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
====
