---- MODULE Naturals ----
\* In the bundled modules, a definition whose body is "native" is implemented in C.
Nat == "native"
a + b == "native"
a - b == "native"
a * b == "native"
a ^ b == "native"
a < b == "native"
a > b == "native"
a <= b == "native"
a >= b == "native"
a % b == "native"
a \div b == "native"
a .. b == "native"
====
