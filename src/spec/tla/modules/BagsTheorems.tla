---- MODULE BagsTheorems ----
EXTENDS Bags
LOCAL INSTANCE Naturals

Scaling(factor, bag) ==
  IF factor > 0 THEN [member \in DOMAIN bag |-> bag[member] * factor] ELSE EmptyBag
SeqToBag(s) == BagOfAll(LAMBDA index : s[index], SetToBag(DOMAIN s))
====
