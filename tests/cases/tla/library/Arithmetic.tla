\* check:
\* expect: holds
---- MODULE Arithmetic ----
EXTENDS Bitwise, Combinatorics, DyadicRationals, Statistics
ASSUME 12 & 10 = 8 /\ 12 | 10 = 14 /\ 12 ^^ 10 = 6 /\ Not(10) = 5 /\ shiftR(12, 2) = 3
ASSUME factorial[5] = 120 /\ choose(30, 15) = 155117520 /\ choose(2, 3) = 0
ASSUME Add(Half(One), Half(One)) = One /\ Half(Zero) = Zero
ASSUME PrettyPrint(Add(Half(One), Half(Half(One)))) = "3/4" /\ PrettyPrint(One) = "1"
\* The statistic is 4, whose tail is 0.0455 with one degree of freedom, and 0.135 with two.
ASSUME ChiSquare(<<1, 1>>, <<60, 40>>, "0.045") /\ ~ChiSquare(<<1, 1>>, <<60, 40>>, "0.046")
ASSUME ChiSquare(<<1, 1, 1>>, <<60, 50, 40>>, "0.13")
ASSUME ~ChiSquare(<<1, 1, 1>>, <<60, 50, 40>>, "0.14")
====
