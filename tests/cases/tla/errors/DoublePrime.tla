\* check:
\* expect: error line=9 says="primed"
---- MODULE DoublePrime ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Twice == x'' \* Here.
====
