\* check:
\* expect: error|incomplete says=TLCExt!Trace
---- MODULE RefusedTrace ----
EXTENDS TLCExt
ASSUME Trace = <<>>
====
