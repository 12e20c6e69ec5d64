\* check:
\* expect: error line=9 says="takes 1 argument"
---- MODULE Arity ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Size == Len(<<x>>, 1) \* Here.
====
