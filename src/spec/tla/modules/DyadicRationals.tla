---- MODULE DyadicRationals ----
\* Fractions whose denominator is a power of two.
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC

LOCAL Reduce(fraction) == "native"

Zero == [num |-> 0, den |-> 1]
One == [num |-> 1, den |-> 1]
IsDyadicRational(fraction) == \E exponent \in 0..62 : fraction.den = 2^exponent
Half(fraction) == Reduce([fraction EXCEPT !.den = 2 * @])

Add(left, right) ==
  LET common == IF left.den < right.den THEN right.den ELSE left.den
      Parts(fraction) == fraction.num * (common \div fraction.den)
  IN IF left = Zero THEN right ELSE Reduce([num |-> Parts(left) + Parts(right), den |-> common])

PrettyPrint(fraction) ==
  ToString(fraction.num) \o IF fraction \in {Zero, One} THEN "" ELSE "/" \o ToString(fraction.den)
====
