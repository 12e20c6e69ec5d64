\* check:
\* expect: error|incomplete says="real numbers"
---- MODULE RefusedReals ----
EXTENDS Reals
ASSUME 1 / 2 > 0
====
