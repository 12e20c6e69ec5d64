---- MODULE Reals ----
\* Real numbers cannot be computed with: each of these fails when it is evaluated.
EXTENDS Integers

Real == "native"
a / b == "native"
Infinity == "native"
====
