\* check:
\* expect: holds states=2 transitions=3 depth=2
--------------------------- MODULE RecordOrNumber ---------------------------
\* A number stands for "no record" in a union with a set of records.
EXTENDS Integers
VARIABLES x, turn

Rec == [a : 0..1]

ASSUME -1 \in Rec \cup {-1}
ASSUME -1 \in UNION {Rec, {-1}}
ASSUME {-1} \subseteq Rec \cup {-1}
ASSUME "none" \in Nat \cup {"none"}

Init == x = -1 /\ turn = 0
Next == x' = x /\ turn' = 1 - turn
TypeOK == x \in Rec \cup {-1}
=============================================================================
