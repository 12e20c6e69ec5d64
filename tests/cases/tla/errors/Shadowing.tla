\* check:
\* expect: error line=9 says="already defined"
---- MODULE Shadowing ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Some == \E x \in {1} : TRUE \* Here.
====
