---- MODULE Functions ----
EXTENDS Integers, Folds

Range(f) == {f[key] : key \in DOMAIN f}
Restrict(f, keys) == [key \in keys |-> f[key]]
RestrictDomain(f, Test(_)) == [key \in {k \in DOMAIN f : Test(k)} |-> f[key]]
RestrictValues(f, Test(_)) == RestrictDomain(f, LAMBDA key : Test(f[key]))
IsRestriction(part, whole) ==
  \A key \in DOMAIN part : key \in DOMAIN whole /\ part[key] = whole[key]
Pointwise(f, g, Combine(_, _)) == [key \in DOMAIN f |-> Combine(f[key], g[key])]

\* What `f` does not reach goes to any member of `sources`.
Inverse(f, sources, targets) ==
  LET reached == Range(f)
  IN [target \in targets |->
        CHOOSE source \in sources : target \notin reached \/ f[source] = target]
AntiFunction(f) == "native"

IsInjective(f) == "native"
Injection(S, T) == {f \in [S -> T] : IsInjective(f)}
Surjection(S, T) == {f \in [S -> T] : T \subseteq Range(f)}
Bijection(S, T) == {f \in Injection(S, T) : T \subseteq Range(f)}
ExistsInjection(S, T) == \E f \in [S -> T] : IsInjective(f)
ExistsSurjection(S, T) == \E f \in [S -> T] : T \subseteq Range(f)
ExistsBijection(S, T) == \E f \in [S -> T] : IsInjective(f) /\ T \subseteq Range(f)

\* Combine takes a value of the function, and then the result so far.
FoldFunction(Combine(_, _), base, f) == "native"
FoldFunctionOnSet(Combine(_, _), base, f, keys) == "native"
SumFunction(f) == FoldFunction(LAMBDA term, sum : term + sum, 0, f)
SumFunctionOnSet(f, keys) == FoldFunctionOnSet(LAMBDA term, sum : term + sum, 0, f, keys)
====
