---- MODULE Relation ----
\* A relation R on S is a function from S \X S to BOOLEAN. Each test has a twin for an operator.
EXTENDS Naturals, FiniteSets

IsReflexiveUnder(Rel(_, _), S) == \A a \in S : Rel(a, a)
IsIrreflexiveUnder(Rel(_, _), S) == ~ \E a \in S : Rel(a, a)
IsSymmetricUnder(Rel(_, _), S) == \A a, b \in S : Rel(a, b) => Rel(b, a)
IsAsymmetricUnder(Rel(_, _), S) == \A a, b \in S : Rel(a, b) => ~Rel(b, a)
IsAntiSymmetricUnder(Rel(_, _), S) == \A a \in S : \A b \in S \ {a} : Rel(a, b) => ~Rel(b, a)
IsTransitiveUnder(Rel(_, _), S) ==
  \A a, b \in S : Rel(a, b) => \A c \in S : Rel(b, c) => Rel(a, c)

LOCAL ComparesAll(Rel(_, _), S) == \A a \in S : \A b \in S \ {a} : Rel(a, b) \/ Rel(b, a)
IsStrictlyPartiallyOrderedUnder(Rel(_, _), S) ==
  IsAsymmetricUnder(Rel, S) /\ IsTransitiveUnder(Rel, S)
IsPartiallyOrderedUnder(Rel(_, _), S) ==
  IsReflexiveUnder(Rel, S) /\ IsAntiSymmetricUnder(Rel, S) /\ IsTransitiveUnder(Rel, S)
IsStrictlyTotallyOrderedUnder(Rel(_, _), S) ==
  IsStrictlyPartiallyOrderedUnder(Rel, S) /\ ComparesAll(Rel, S)
IsTotallyOrderedUnder(Rel(_, _), S) == IsPartiallyOrderedUnder(Rel, S) /\ ComparesAll(Rel, S)

IsReflexive(R, S) == IsReflexiveUnder(LAMBDA a, b : R[a, b], S)
IsIrreflexive(R, S) == IsIrreflexiveUnder(LAMBDA a, b : R[a, b], S)
IsSymmetric(R, S) == IsSymmetricUnder(LAMBDA a, b : R[a, b], S)
IsAsymmetric(R, S) == IsAsymmetricUnder(LAMBDA a, b : R[a, b], S)
IsAntiSymmetric(R, S) == IsAntiSymmetricUnder(LAMBDA a, b : R[a, b], S)
IsTransitive(R, S) == IsTransitiveUnder(LAMBDA a, b : R[a, b], S)
IsStrictlyPartiallyOrdered(R, S) == IsStrictlyPartiallyOrderedUnder(LAMBDA a, b : R[a, b], S)
IsPartiallyOrdered(R, S) == IsPartiallyOrderedUnder(LAMBDA a, b : R[a, b], S)
IsStrictlyTotallyOrdered(R, S) == IsStrictlyTotallyOrderedUnder(LAMBDA a, b : R[a, b], S)
IsTotallyOrdered(R, S) == IsTotallyOrderedUnder(LAMBDA a, b : R[a, b], S)

LOCAL ClosureByPaths(R, S) == "native"
TransitiveClosure(R, S) == ClosureByPaths(R, S)
ReflexiveTransitiveClosure(R, S) == ClosureByPaths([a, b \in S |-> a = b \/ R[a, b]], S)
IsConnected(R, S) ==
  LET closure == ReflexiveTransitiveClosure(R, S) IN \A pair \in S \X S : closure[pair]
====
