---- MODULE _Possible ----
\* What _POSSIBLE in a configuration stands for: a constraint that counts how often a formula is
\* true, and a postcondition that it has been.
LOCAL INSTANCE TLC
LOCAL INSTANCE TLCExt

_Track(formula, name) == "native"
_Counts == TLCGetOrDefault("s:_possible", <<>>)
_CheckName(name) == name \in DOMAIN _Counts /\ _Counts[name] # 0
_PrintCounts == PrintT(_Counts)
====
