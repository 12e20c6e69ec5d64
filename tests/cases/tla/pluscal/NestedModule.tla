\* check:
\* expect: property says=Refines
---- MODULE NestedModule ----
---- MODULE Inner ----
\* PlusCal options (wf)
(* --algorithm Inner { variable y = 0; { b: y := 1 } } *)
====
(* --algorithm Outer { variable x = 0; { a: x := 1 } } *)
Inside == INSTANCE Inner WITH y <- x, pc <- IF pc = "a" THEN "b" ELSE pc
Refines == Inside!Spec
====
