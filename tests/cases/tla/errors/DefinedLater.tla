\* check:
\* expect: error line=9 says="not defined yet"
---- MODULE DefinedLater ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Early == Late \* Here.
Late == 1
====
