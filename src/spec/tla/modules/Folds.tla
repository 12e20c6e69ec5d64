---- MODULE Folds ----
\* The member that is picked first is combined last.
MapThenFoldSet(Combine(_, _), base, Map(_), Pick(_), S) ==
  LET RECURSIVE Over(_)
      Over(members) ==
        IF members = {} THEN base
        ELSE LET picked == Pick(members) IN Combine(Map(picked), Over(members \ {picked}))
  IN Over(S)
====
