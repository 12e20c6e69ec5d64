\* check:
\* expect: holds assumes="only a comment"
---- MODULE Misspelt ----
(* --algoritm A { { a: assert FALSE } } *)
====
