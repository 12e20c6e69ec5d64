---- MODULE Combinatorics ----
EXTENDS Naturals

factorial[count \in Nat] == IF count < 2 THEN 1 ELSE factorial[count - 1] * count
choose(total, chosen) == "native"
====
