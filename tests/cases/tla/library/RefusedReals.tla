\* check:
\* expect: error|incomplete says="real numbers"
EXTENDS Reals
ASSUME 1 / 2 > 0
---- MODULE RefusedReals ----

====
