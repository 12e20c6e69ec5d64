---- MODULE Toolbox ----
\* Both fail when they are evaluated.
_TETrace == "native"
_TEPosition == "native"
====
