\* check:
\* expect: error line=1 says="did you mean `Spec`"
---- MODULE MisspeltConfiguration ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
====
