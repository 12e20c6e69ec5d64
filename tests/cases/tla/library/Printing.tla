\* check:
\* expect: holds prints="<<1, 2>>"
EXTENDS TLC
ASSUME PrintT(<<1, 2>>) /\ Print("next", 3) = 3
---- MODULE Printing ----

====
