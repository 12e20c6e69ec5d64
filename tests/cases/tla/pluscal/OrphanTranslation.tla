\* check:
\* expect: holds states=2 assumes="stands as it is"
---- MODULE OrphanTranslation ----
EXTENDS Naturals
\* BEGIN TRANSLATION
VARIABLES x, pc
vars == << x, pc >>
Init == x = 0 /\ pc = "a"
a == pc = "a" /\ x' = x + 1 /\ pc' = "Done"
Terminating == pc = "Done" /\ UNCHANGED vars
Next == a \/ Terminating
Spec == Init /\ [][Next]_vars
Termination == <>(pc = "Done")
\* END TRANSLATION
====
