\* check:
\* expect: error|incomplete says=TLCExt!Trace
EXTENDS TLCExt
ASSUME Trace = <<>>
---- MODULE RefusedTrace ----

====
