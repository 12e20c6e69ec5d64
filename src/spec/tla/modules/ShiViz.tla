---- MODULE ShiViz ----
\* Both fail when they are evaluated.
EXTENDS Toolbox

Host == "native"
Clock == "native"
====
