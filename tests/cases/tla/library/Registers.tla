\* check:
\* expect: holds
---- MODULE Registers ----
EXTENDS Naturals, TLC, TLCExt
ASSUME AssertError("", TLCGet(1)) /\ TLCGetOrDefault(1, 9) = 9
ASSUME TLCSet(1, {2}) /\ TLCGet(1) = {2} /\ TLCSet(1, 3) /\ TLCGet(1) = 3
ASSUME TLCGetAndSet(1, +, 4, 0) = 3 /\ TLCGet(1) = 7
ASSUME TLCSet("s:name", "text") /\ TLCGet("s:name") = "text"
ASSUME TLCGet("all") = <<<<7>>>> /\ DOMAIN TLCGet("all:named") = {"s:name"}
ASSUME TLCGet("level") = 0 /\ TLCGet("config").mode = "bfs" /\ TLCGet("stats").duration \in 0..999
ASSUME AssertError("", TLCGet("unknown")) /\ AssertError("", TLCSet("level", 1))
====
