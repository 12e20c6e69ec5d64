---- MODULE BagsExt ----
LOCAL INSTANCE Integers
LOCAL INSTANCE Bags
LOCAL INSTANCE Folds

BagAdd(bag, member) == (member :> CopiesIn(member, bag) + 1) @@ bag
BagRemoveAll(bag, member) == [other \in DOMAIN bag \ {member} |-> bag[other]]
BagRemove(bag, member) ==
  IF CopiesIn(member, bag) = 1 THEN BagRemoveAll(bag, member) ELSE [bag EXCEPT ![member] = @ - 1]

\* Combine takes the result so far, and then a copy of a member.
FoldBag(Combine(_, _), base, bag) == "native"
SumBag(bag) == FoldBag(LAMBDA sum, term : sum + term, 0, bag)
ProductBag(bag) == FoldBag(LAMBDA product, factor : product * factor, 1, bag)

\* As in the community's module, the copies of each member are folded first, each time from `base`,
\* and Pick has no say.
MapThenFoldBag(Combine(_, _), base, Map(_), Pick(_), bag) ==
  LET OfCopies(member) ==
        FoldBag(LAMBDA total, copy : Combine(total, Map(copy)), base, member :> bag[member])
  IN MapThenFoldSet(Combine, base, OfCopies, LAMBDA S : CHOOSE any \in S : TRUE, DOMAIN bag)
====
