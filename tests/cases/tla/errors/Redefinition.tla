\* check:
\* expect: error line=9 says="already defined"
---- MODULE Redefinition ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Init == x = 1 \* Here.
====
