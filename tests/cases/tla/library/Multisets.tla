\* check:
\* expect: holds
---- MODULE Multisets ----
EXTENDS Naturals, Bags, BagsExt
Fruit == [fig |-> 2, plum |-> 1]
ASSUME IsABag(Fruit) /\ IsABag(EmptyBag) /\ ~IsABag(<<0>>)
ASSUME Fruit (+) SetToBag({"fig", "lime"}) = [fig |-> 3, plum |-> 1, lime |-> 1]
ASSUME Fruit (-) [plum |-> 4, fig |-> 1] = [fig |-> 1] /\ Fruit (-) Fruit = EmptyBag
ASSUME BagUnion({}) = EmptyBag /\ BagUnion({<<1>>, <<2, 1>>, 3 :> 1}) = <<3, 1, 1>>
ASSUME [fig |-> 2] \sqsubseteq Fruit /\ ~([plum |-> 2] \sqsubseteq Fruit)
ASSUME SubBag(<<2>>) = {<<>>, <<1>>, <<2>>} /\ [plum |-> 1] \in SubBag(Fruit)
ASSUME BagOfAll(LAMBDA i : i % 2, <<1, 2, 4>>) = (0 :> 2 @@ 1 :> 5)
ASSUME BagCardinality(Fruit) = 3 /\ CopiesIn("lime", Fruit) = 0 /\ BagIn("fig", Fruit)
ASSUME BagRemove(BagAdd(Fruit, "lime"), "plum") = [fig |-> 2, lime |-> 1]
ASSUME BagRemove(Fruit, "lime") = Fruit /\ SumBag(<<2, 3>>) = 8 /\ ProductBag(<<2, 3>>) = 8
====
