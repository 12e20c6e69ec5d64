\* check:
\* expect: error line=9 says="FiniteSets"
---- MODULE MissingExtends ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Size == Cardinality({x}) \* Here.
====
