---- MODULE Bags ----
\* A bag is a function from its members to their numbers of copies, which are positive.
EXTENDS TLC
LOCAL INSTANCE Naturals

EmptyBag == <<>>
IsABag(bag) == "native"
SetToBag(S) == [member \in S |-> 1]
BagToSet(bag) == DOMAIN bag
CopiesIn(member, bag) == IF member \in DOMAIN bag THEN bag[member] ELSE 0
BagIn(member, bag) == CopiesIn(member, bag) > 0
BagCardinality(bag) == "native"

left \oplus right == "native"
left \ominus right == "native"
BagUnion(bags) == "native"
BagOfAll(Map(_), bag) == "native"
part \sqsubseteq whole == \A member \in DOMAIN part : part[member] <= CopiesIn(member, whole)

RECURSIVE PartsOver(_, _)
LOCAL PartsOver(bag, members) ==
  IF members = {} THEN {EmptyBag}
  ELSE LET one == CHOOSE member \in members : TRUE
           parts == PartsOver(bag, members \ {one})
       IN parts \cup {(one :> copies) @@ part : copies \in 1..bag[one], part \in parts}
SubBag(bag) == PartsOver(bag, DOMAIN bag)
====
