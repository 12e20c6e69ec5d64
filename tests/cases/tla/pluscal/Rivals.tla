\* check:
\* expect: holds assumes="several algorithms"
---- MODULE Rivals ----
(* --algorithm A { { a: skip } } *)
(* --algorithm B { { b: await FALSE } } *)
====
