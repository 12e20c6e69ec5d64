---- MODULE SequencesExt ----
EXTENDS Sequences, Naturals, FiniteSets, FiniteSetsExt, Folds, Functions, Bags, TLC

\* Folds. Those from the left pass the result so far first, and the others pass it second.
FoldSeq(Combine(_, _), base, s) == "native"
FoldLeft(Combine(_, _), base, s) == "native"
FoldRight(Combine(_, _), s, base) == "native"
FoldLeftDomain(Combine(_, _), base, s) == "native"
FoldRightDomain(Combine(_, _), s, base) == "native"

\* Between sets and sequences.
ToSet(s) == Range(s)
ToBag(s) == BagOfAll(LAMBDA index : s[index], SetToBag(DOMAIN s))
SetToSeq(S) == "native"
SetToSeqs(S) == "native"
SetToSortSeq(S, Precedes(_, _)) == SortSeq(SetToSeq(S), Precedes)
SetToAllKPermutations(S) == UNION {SetToSeqs(part) : part \in SUBSET S}
TupleOf(S, length) == [1..length -> S]
SeqOf(S, longest) == UNION {TupleOf(S, length) : length \in 0..longest}
BoundedSeq(S, longest) == SeqOf(S, longest)

\* Searches. An index is into the whole sequence, and is 0 if no item passes.
Contains(s, item) == "native"
SelectInSeq(s, Test(_)) == "native"
SelectLastInSeq(s, Test(_)) == "native"
SelectInSubSeq(s, first, last, Test(_)) == "native"
SelectLastInSubSeq(s, first, last, Test(_)) == "native"
IsSorted(s, Precedes(_, _)) ==
  \A early \in 1..Len(s) : \A late \in (early + 1)..Len(s) : Precedes(s[early], s[late])

\* Changes to single items.
LOCAL Take(s, count) == SubSeq(s, 1, count)
LOCAL Drop(s, count) == SubSeq(s, count + 1, Len(s))
Cons(item, s) == <<item>> \o s
Snoc(item, s) == Append(s, item)
Last(s) == s[Len(s)]
Front(s) == Take(s, Len(s) - 1)
InsertAt(s, index, item) == Append(Take(s, index - 1), item) \o Drop(s, index - 1)
RemoveAt(s, index) == Take(s, index - 1) \o Drop(s, index)
ReplaceAt(s, index, item) == [s EXCEPT ![index] = item]
Remove(s, item) == SelectSeq(s, LAMBDA other : other # item)
RemoveFirst(s, item) == "native"
RemoveFirstMatch(s, Test(_)) == "native"
ReplaceAll(s, from, to) == [index \in 1..Len(s) |-> IF s[index] = from THEN to ELSE s[index]]

\* Rearrangements.
Reverse(s) == LET beyond == Len(s) + 1 IN [index \in 1..Len(s) |-> s[beyond - index]]
FlattenSeq(parts) ==
  IF Len(parts) = 0 THEN parts
  ELSE FoldLeft(LAMBDA joined, part : joined \o part, Head(parts), Tail(parts))
Zip(s, t) == [index \in 1..Min({Len(s), Len(t)}) |-> <<s[index], t[index]>>]

\* The items of two equally long sequences in turn, each in a sequence of its own.
Interleave(s, t) ==
  CASE Len(s) = Len(t) ->
    IF Len(s) = 0 THEN << <<>>, <<>> >>
    ELSE FlattenSeq([index \in 1..Len(s) |-> << <<s[index]>>, <<t[index]>> >>])

\* Parts.
IsPrefix(part, s) == "native"
IsStrictPrefix(part, s) == Len(part) < Len(s) /\ IsPrefix(part, s)
IsSuffix(part, s) == Len(part) <= Len(s) /\ part = Drop(s, Len(s) - Len(part))
IsStrictSuffix(part, s) == Len(part) < Len(s) /\ IsSuffix(part, s)
Prefixes(s) == {Take(s, count) : count \in 0..Len(s)}
Suffixes(s) == {Drop(s, count) : count \in 0..Len(s)}
LongestCommonPrefix(S) == "native"
CommonPrefixes(S) == IF S = {} THEN {} ELSE Prefixes(LongestCommonPrefix(S))
SubSeqs(s) == UNION {Prefixes(suffix) : suffix \in Suffixes(s)}
AllSubSeqs(s) == "native"

IndexFirstSubSeq(pattern, s) == "native"
ReplaceFirstSubSeq(replacement, pattern, s) == "native"
ReplaceAllSubSeqs(replacement, pattern, s) == "native"
ReplaceSubSeqAt(index, replacement, pattern, s) ==
  Take(s, index - 1) \o replacement \o Drop(s, index - 1 + Len(pattern))

\* The remainder within 1..length.
SeqMod(index, length) == ((index - 1) % length) + 1
====
