\* check:
\* expect: holds states=81920
---- MODULE Indices ----
\* Actions that index by variables, in enough states to get a memo for each value of those.
EXTENDS Naturals
VARIABLES at, from, cell
Init == at = 0 /\ from = [hand |-> 1] /\ cell = [i \in 0..5 |-> 0]
Move == at' = (at + 1) % 5 /\ UNCHANGED <<from, cell>>
Point == from' = [from EXCEPT !.hand = (@ % 4) + 1] /\ UNCHANGED <<at, cell>>
Add == /\ cell' = [cell EXCEPT ![at + (from.hand \div 4)] = (@ + cell[from.hand] + cell[cell[at]] + 1) % 4]
       /\ UNCHANGED <<at, from>>
Copy == at < 4 /\ cell' = [cell EXCEPT ![at] = cell[at + 2]] /\ UNCHANGED <<at, from>>
Next == Move \/ Point \/ Add \/ Copy
Spec == Init /\ [][Next]_<<at, from, cell>>
====
