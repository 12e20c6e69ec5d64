\* check:
\* expect: error line=9 says="constants"
---- MODULE VariableAssumption ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
ASSUME x = 0 \* Here.
====
