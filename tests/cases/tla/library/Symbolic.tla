\* check:
\* expect: holds
---- MODULE Symbolic ----
EXTENDS Naturals, Apalache, Variants
Digits(number, digit) == 10 * number + digit
ASSUME ApaFoldSet(Digits, 0, {2, 1}) = 12 /\ ApaFoldSeqLeft(Digits, 0, <<2, 1>>) = 21
ASSUME Repeat(Digits, 3, 0) = 123 /\ SetAsFun({<<1, 5>>, <<2, 6>>}) = <<5, 6>>
ASSUME FunAsSeq(MkSeq(3, LAMBDA index : 2 * index), 2, 3) = <<2, 4>>
ASSUME VariantFilter("Some", {Variant("Some", 1), Variant("None", UNIT)}) = {1}
====
