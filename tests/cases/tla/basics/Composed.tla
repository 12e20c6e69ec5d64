\* check:
\* expect: holds states=3 transitions=7
---- MODULE Composed ----
\* The state in the middle of a composition counts as generated, and is not stored.
EXTENDS Naturals
VARIABLE x
Step == x' = (x + 1) % 6
Spec == x = 0 /\ [][Step \cdot Step]_x
====
