\* check:
\* expect: evaluation line=6 says=UNCHANGED
---- MODULE Unassigned ----
VARIABLES x, y
Init == x = 0 /\ y = 0
Next == x' = 1 \* Here.
Spec == Init /\ [][Next]_<<x, y>>
====
