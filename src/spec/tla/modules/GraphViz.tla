---- MODULE GraphViz ----
EXTENDS GraphVizText
====
