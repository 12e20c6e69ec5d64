\* check:
\* expect: holds states=3
---- MODULE SeveralModules ----
EXTENDS Naturals
(* --algorithm Fine { variables x = 0, y = 0; { a: y := 2; b: x := y } } *)
Coarser == INSTANCE Coarse WITH pc <- IF pc = "Done" THEN pc ELSE "a"
Refines == Coarser!Spec
====
---- MODULE Coarse ----
(* --algorithm Coarse { variable x = 0; { a: x := 2 } } *)
====
