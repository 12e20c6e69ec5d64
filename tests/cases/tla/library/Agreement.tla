\* check:
\* expect: holds
---- MODULE Agreement ----
EXTENDS Quorum, VectorClocks
Log == <<[p |-> 2, q |-> 1], [q |-> 1], [p |-> 1]>>
Clock(entry) == entry
ASSUME QuorumSystem({1, 2}) = {{{1, 2}}, {{1}, {1, 2}}, {{2}, {1, 2}}}
ASSUME ~IsCausalOrder(Log, Clock)
ASSUME CausalOrder(Log, Clock, Clock, LAMBDA clock : DOMAIN clock) = <<Log[2], Log[3], Log[1]>>
====
