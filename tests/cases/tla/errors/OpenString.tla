\* check:
\* expect: error line=9 says="not closed"
---- MODULE OpenString ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Name == "abc
====
