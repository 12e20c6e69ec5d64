---- MODULE Integers ----
EXTENDS Naturals

Int == "native"
-. a == "native"
====
