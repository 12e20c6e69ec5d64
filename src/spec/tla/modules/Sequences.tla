---- MODULE Sequences ----
Seq(S) == "native"
Len(s) == "native"
s \o t == "native"
Append(s, e) == "native"
Head(s) == "native"
Tail(s) == "native"
SubSeq(s, first, last) == "native"
SelectSeq(s, Test(_)) == "native"
====
