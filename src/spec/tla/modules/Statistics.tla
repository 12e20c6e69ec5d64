---- MODULE Statistics ----
EXTENDS Naturals

\* The significance level is a string, such as "0.05".
ChiSquare(expected, observed, level) == "native"
====
