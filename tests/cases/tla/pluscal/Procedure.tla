\* check: -DN=2
\* expect: holds states=4 assumes="never fires"
\* check: -DN=3
\* expect: evaluation line=11 steps=2
---- MODULE Procedure ----
EXTENDS Naturals, Sequences
CONSTANT N
(* --algorithm Procedure {
  variable cells = <<0, 0>>;
  procedure fill(k) {
    look: await cells[k] = 0; \* Here.
    return
  }
  { start: call fill(N); stop: if (FALSE) { never: skip } }
} *)
====
