\* check: --workers 2
\* expect: holds states=16
---- MODULE Stepping ----
\* Native operators on the state, and inside each other's callbacks.
EXTENDS SequencesExt
VARIABLE list
ASSUME TLCSet(1, 3)
RECURSIVE Depth(_)
Depth(count) == FoldSet(LAMBDA less, most : Max({most, 1 + Depth(less)}), 0, 0..(count - 1))
Init == list = <<>>
Next == IF Len(list) = TLCGet(1) THEN UNCHANGED list
        ELSE \E item \in (1..3) \ ToSet(list) : list' = Snoc(item, list)
Sound ==
  /\ Depth(Len(list)) = Len(list)
  /\ TLCGet("level") = Len(list) + 1
  /\ SortSeq(list, <) = SetToSeq(ToSet(list))
  /\ FoldLeft(LAMBDA sum, item : sum + Quantify(1..9, LAMBDA low : low <= item), 0, list) =
     SumFunction(list)
====
