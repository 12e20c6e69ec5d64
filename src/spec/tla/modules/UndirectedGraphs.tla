---- MODULE UndirectedGraphs ----
\* A graph is a record of a set `node` and a set `edge` of sets of two nodes, or of one for a loop.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE FiniteSets

LOCAL EdgesAmong(nodes) == {{one, other} : one, other \in nodes}

UndirectedGraphs(S) == [node : {S}, edge : SUBSET EdgesAmong(S)]
IsUndirectedGraph(G) == DOMAIN G = {"node", "edge"} /\ G.edge \subseteq EdgesAmong(G.node)
IsLoopFreeUndirectedGraph(G) == IsUndirectedGraph(G) /\ \A ends \in G.edge : Cardinality(ends) = 2
UndirectedSubgraph(G) ==
  UNION {[node : {nodes}, edge : SUBSET (EdgesAmong(nodes) \cap G.edge)] : nodes \in SUBSET G.node}

\* This set is infinite, so it can only be tested for a member.
Path(G) ==
  {walk \in Seq(G.node) :
     Len(walk) > 0 /\ \A step \in 2..Len(walk) : {walk[step - 1], walk[step]} \in G.edge}
SimplePath(G) == "native"
AreConnectedIn(from, to, G) == "native"
ConnectedComponents(G) == "native"
IsStronglyConnected(G) == Cardinality(ConnectedComponents(G)) = 1
====
