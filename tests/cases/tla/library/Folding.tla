\* check:
\* expect: holds
---- MODULE Folding ----
EXTENDS SequencesExt
Digits(number, digit) == 10 * number + digit
Backward(digit, number) == Digits(number, digit)
ASSUME FoldLeft(Digits, 0, <<4, 5, 6>>) = 456 /\ FoldRight(Backward, <<4, 5, 6>>, 0) = 654
ASSUME FoldLeftDomain(Digits, 0, <<4, 5>>) = 12 /\ FoldRightDomain(Backward, <<4, 5>>, 0) = 21
ASSUME FoldSet(Backward, 0, 1..3) = 123 /\ FoldFunction(Backward, 0, <<4, 5>>) = 45
ASSUME FoldFunctionOnSet(Backward, 0, <<4, 5, 6>>, {1, 3}) = 46
ASSUME MapThenFoldSet(Backward, 0, LAMBDA i : i + 1, Min, 1..3) = 432
ASSUME SumSet(1..100) = 5050 /\ ProductSet({2, 3}) = 6 /\ Quantify(1..9, LAMBDA i : i > 6) = 3
ASSUME Max({-1, 7, 3}) = 7 /\ Min(2..5) = 2
ASSUME \A size \in -1..6 : kSubset(size, 1..5) = {S \in SUBSET (1..5) : Cardinality(S) = size}
ASSUME Choices({{1, 2}, {2, 3}}) = {{2}, {1, 2}, {1, 3}, {2, 3}} /\ Choices({}) = {{}}
ASSUME AntiFunction(<<3, 1, 2>>) = <<2, 3, 1>> /\ ~IsInjective([a |-> 1, b |-> 1])
====
