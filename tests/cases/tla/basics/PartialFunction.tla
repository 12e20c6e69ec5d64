\* check:
\* expect: holds states=2 transitions=3 depth=2
--------------------------- MODULE PartialFunction --------------------------
\* A function is evaluated only where it is applied, so nothing is divided by zero.
EXTENDS Integers
VARIABLE y

ASSUME [x \in 0..1 |-> 1 \div x][1] = 1

Init == y = [x \in 0..1 |-> 1 \div x][1]
Next == y' = [x \in 0..2 |-> 2 \div x][y]
=============================================================================
