\* check:
\* expect: invariant line=16 steps=2
---- MODULE AddedDefinition ----
EXTENDS Naturals
(* --algorithm A { variable x = 0; { a: x := x + 1 } } *)
\* BEGIN TRANSLATION
VARIABLES x, pc
vars == << x, pc >>
Init == x = 0 /\ pc = "a"
a == pc = "a" /\ x' = x + 1 /\ pc' = "Done"
Terminating == pc = "Done" /\ UNCHANGED vars
Next == a \/ Terminating
Spec == Init /\ [][Next]_vars
Termination == <>(pc = "Done")

Zero == x = 0 \* Here.
\* END TRANSLATION
====
