\* check:
\* expect: holds
---- MODULE Rearranging ----
EXTENDS SequencesExt
Even(number) == number % 2 = 0
ASSUME SetToSeq({3, 1}) = <<1, 3>> /\ SetToSeqs({3, 1}) = {<<1, 3>>, <<3, 1>>}
ASSUME ToBag(<<2, 1, 2>>) = <<1, 2>> /\ Contains(<<2, 1>>, 1) /\ ~Contains(<<>>, 1)
ASSUME SelectInSeq(<<1, 2, 4>>, Even) = 2 /\ SelectLastInSeq(<<1, 2, 4>>, Even) = 3
ASSUME SelectInSubSeq(<<2, 1, 4>>, 2, 3, Even) = 3 /\ SelectLastInSubSeq(<<2, 1>>, 2, 2, Even) = 0
ASSUME RemoveFirst(<<1, 2, 1>>, 1) = <<2, 1>> /\ RemoveFirstMatch(<<1, 2>>, Even) = <<1>>
ASSUME InsertAt(<<1, 3>>, 2, 2) = <<1, 2, 3>> /\ RemoveAt(<<1, 3>>, 2) = <<1>>
ASSUME IsPrefix("ab", "abc") /\ ~IsPrefix(<<1, 2>>, <<1>>) /\ IsStrictSuffix(<<2>>, <<1, 2>>)
ASSUME LongestCommonPrefix({"tart", "tar", "tap"}) = "ta"
ASSUME AllSubSeqs(<<2, 1, 2>>) = {<<>>, <<1>>, <<2>>, <<1, 2>>, <<2, 1>>, <<2, 2>>, <<2, 1, 2>>}
ASSUME SubSeqs(<<1, 2>>) = {<<>>, <<1>>, <<2>>, <<1, 2>>} /\ IndexFirstSubSeq(<<2>>, <<1, 2>>) = 2
ASSUME ReplaceAllSubSeqs("-", "oo", "fooo boo") = "f-o b-"
ASSUME ReplaceFirstSubSeq(<<>>, <<1>>, <<2, 1, 1>>) = <<2, 1>>
ASSUME SeqMod(6, 3) = 3 /\ SeqMod(7, 3) = 1 /\ Zip(<<1, 2>>, <<3>>) = <<<<1, 3>>>>
====
