\* check:
\* expect: error line=9 says="twice"
---- MODULE RepeatedField ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Record == [a |-> 1, a |-> 2] \* Here.
====
