---- MODULE Bitwise ----
a & b == "native"
a | b == "native"
a ^^ b == "native"
\* It flips the bits up to the highest that is set.
Not(bits) == "native"
shiftR(bits, places) == "native"
====
