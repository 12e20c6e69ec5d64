\* check:
\* expect: error line=9 says="parentheses"
---- MODULE MixedJunction ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Mixed == x = 0 /\ x = 1 \/ x = 2 \* Here.
====
