\* check:
\* expect: holds
---- MODULE Standard ----
EXTENDS Integers, Sequences, FiniteSets, TLC, TLCExt
ASSUME SubSeq(<<4, 5, 6>>, 2, 3) = <<5, 6>> /\ SubSeq(<<4>>, 7, 2) = <<>>
ASSUME SubSeq("hello", 2, 4) = "ell" /\ SubSeq("hello", 9, 8) = ""
ASSUME AssertError("", SubSeq(<<4>>, 1, 2)) /\ AssertError("", SubSeq(<<4>>, 0, 1))
ASSUME ~AssertError("", 1) /\ AssertError("", Assert(FALSE, "no"))
ASSUME SelectSeq([i \in 1..6 |-> i], LAMBDA i : i % 2 = 0) = <<2, 4, 6>>
ASSUME IsFiniteSet(SUBSET (1..99)) /\ ~IsFiniteSet(Nat)
ASSUME (2 :> "b" @@ 1 :> "a" @@ 2 :> "c") = <<"a", "b">>
ASSUME Permutations({}) = {<<>>}
ASSUME Permutations(3..6) = {f \in [3..6 -> 3..6] : \A i, j \in 3..6 : f[i] = f[j] => i = j}
ASSUME SortSeq(<<3, 1, 2, 1>>, <) = <<1, 1, 2, 3>>
ASSUME SortSeq(<<21, 10, 22, 11>>, LAMBDA a, b : a \div 10 < b \div 10) = <<10, 11, 21, 22>>
ASSUME SortSeq(<<21, 10, 22, 11>>, LAMBDA a, b : a \div 10 <= b \div 10) = <<11, 10, 22, 21>>
ASSUME ToString(<<1, "a", {TRUE}, [b |-> -2]>>) = "<<1, \"a\", {TRUE}, [b |-> -2]>>"
ASSUME ToString(0 :> 1 @@ 2 :> 3) = "(0 :> 1 @@ 2 :> 3)"
ASSUME 1 \in Any /\ TLCEval(1..2) = {1, 2} /\ JavaTime > 0
ASSUME TLCFP(1..2) = TLCFP({2, 1}) /\ TLCFP(1) # TLCFP(2)
ASSUME TLCModelValue("m") = TLCModelValue("m") /\ TLCModelValue("m") # "m"
====
