\* check: -DN=1
\* expect: holds states=4
\* check: -DN=2
\* expect: assertion line=17 steps=5
\* check:
\* expect: error says="-DN="
---- MODULE LostUpdate ----
EXTENDS Naturals, TLC
CONSTANT N
(* --algorithm LostUpdate
variables total = 0, done = 0;
process Worker \in 1..N
variable seen = 0;
begin
  read: seen := total;
  write: total := seen + 1; done := done + 1;
  audit: assert total = done; \* Here.
end process;
end algorithm *)
====
