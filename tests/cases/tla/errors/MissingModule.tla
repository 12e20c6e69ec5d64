\* check:
\* expect: error line=9 says="no module `Nowhere`"
---- MODULE MissingModule ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Other == INSTANCE Nowhere \* Here.
====
