------------------------------- MODULE Filter -------------------------------
\* Peterson's filter lock for N processes; the scan looks at one rival in each step.
EXTENDS Naturals, TLC
CONSTANT N

Procs == 0..(N - 1)

(* --algorithm Filter {
  variables level = [p \in Procs |-> 0], victim = [i \in Procs |-> 0], inside = 0;

  process (Proc \in Procs)
    variables l = 1, k = 0;
  {
    Climb: level[self] := l;
    Yield: victim[l] := self;
    Scan:  if (k < N) {
             if (k = self \/ level[k] < l) {
               k := k + 1;
             } else {
               await victim[l] # self;
               k := N;
             };
             goto Scan;
           } else if (l < N - 1) {
             k := 0;
             l := l + 1;
             goto Climb;
           } else {
             k := 0;
             l := 1;
             inside := inside + 1;
           };
    Work:  assert inside = 1;
           inside := inside - 1;
    Leave: level[self] := 0;
           goto Climb;
  }
} *)
=============================================================================
