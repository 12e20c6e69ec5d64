\* check:
\* expect: error line=9 says="did you mean `Len`"
---- MODULE Misspelling ----
EXTENDS Naturals, Sequences
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\ [][Next]_x
Size == Lne(<<x>>) \* Here.
====
