\* check:
\* expect: holds prints="<<1, 2>>"
---- MODULE Printing ----
EXTENDS TLC
ASSUME PrintT(<<1, 2>>) /\ Print("next", 3) = 3
====
