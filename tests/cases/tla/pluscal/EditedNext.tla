\* check:
\* expect: holds states=2 assumes="differs in `Next`"
---- MODULE EditedNext ----
EXTENDS Naturals
(* --algorithm A { variable x = 0; { a: x := x + 1 } } *)
\* BEGIN TRANSLATION
VARIABLES x, pc
vars == << x, pc >>
Init == x = 0 /\ pc = "a"
a == pc = "a" /\ x' = x + 1 /\ pc' = "Done"
Terminating == pc = "Done" /\ UNCHANGED vars
Next == a \/ Terminating \/ (x' = 7 /\ UNCHANGED pc)
Spec == Init /\ [][Next]_vars
Termination == <>(pc = "Done")
\* END TRANSLATION
====
