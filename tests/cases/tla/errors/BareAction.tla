\* check:
\* expect: error line=9 says="<><<A>>_v"
---- MODULE BareAction ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Often == <>(x' = 1) \* Here.
====
