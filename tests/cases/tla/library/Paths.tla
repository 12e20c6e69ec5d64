\* check:
\* expect: holds
---- MODULE Paths ----
EXTENDS Graphs
Undirected == INSTANCE UndirectedGraphs
Chain == [node |-> 1..3, edge |-> {<<1, 2>>, <<2, 3>>}]
Islands == [node |-> 1..4, edge |-> {{1, 3}, {2}}]
ASSUME SimplePath(Chain) = {<<1>>, <<2>>, <<3>>, <<1, 2>>, <<2, 3>>, <<1, 2, 3>>}
ASSUME IsDag(Chain) /\ IsTreeWithRoot(Chain, 3) /\ Roots(Chain) = {1} /\ Leaves(Chain) = {3}
ASSUME Descendants(Chain, 1) = {2, 3} /\ Ancestors(Chain, 1) = {} /\ <<2, 3>> \in Path(Chain)
ASSUME \A G \in Graphs(1..3) :
  LET walks == SimplePath(G)
      Leads(from, to) == \E walk \in walks : walk[1] = from /\ Last(walk) = to
  IN /\ \A from, to \in 1..3 : /\ AreConnectedIn(from, to, G) = Leads(from, to)
                               /\ ConnectionsIn(G)[from, to] = Leads(from, to)
     /\ IsStronglyConnected(G) = \A from, to \in 1..3 : Leads(from, to)
     /\ HasCycle(G) = \E pair \in G.edge : Leads(pair[2], pair[1])
ASSUME Undirected!ConnectedComponents(Islands) = {{1, 3}, {2}, {4}}
ASSUME Undirected!AreConnectedIn(3, 1, Islands) /\ <<3, 1>> \in Undirected!SimplePath(Islands)
ASSUME IsTotallyOrderedUnder(<=, 1..3) /\ ~IsPartiallyOrderedUnder(<, 1..3)
====
