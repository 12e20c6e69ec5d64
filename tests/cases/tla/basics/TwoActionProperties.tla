\* check:
\* expect: property findings=1 says=Rises steps=2
\* check: --keep-going
\* expect: property findings=2 says=Rises says=Creeps states=3
------------------------- MODULE TwoActionProperties ------------------------
\* One step breaks both properties, and each is reported.
EXTENDS Integers
VARIABLE x

Spec == x = 2 /\ [][x' = (x + 1) % 3]_x
Rises == [][x' > x]_x
Creeps == [][x' - x \in {-1, 1}]_x
=============================================================================
