---- MODULE Graphs ----
\* A graph is a record of a set `node` and a set `edge` of pairs of nodes.
EXTENDS Naturals, Sequences, FiniteSets, SequencesExt, Relation

LOCAL Graph(nodes, edges) == [node |-> nodes, edge |-> edges]
LOCAL Flipped(edges) == {<<pair[2], pair[1]>> : pair \in edges}
LOCAL Adjacency(G) == [from, to \in G.node |-> <<from, to>> \in G.edge]

EmptyGraph == Graph({}, {})
Graphs(S) == [node : {S}, edge : SUBSET (S \X S)]
Transpose(G) == Graph(G.node, Flipped(G.edge))
GraphUnion(G, H) == Graph(G.node \cup H.node, G.edge \cup H.edge)

IsDirectedGraph(G) == DOMAIN G = {"node", "edge"} /\ G.edge \subseteq G.node \X G.node
IsUndirectedGraph(G) == IsDirectedGraph(G) /\ Flipped(G.edge) = G.edge
DirectedSubgraph(G) ==
  UNION {[node : {nodes}, edge : SUBSET ((nodes \X nodes) \cap G.edge)] : nodes \in SUBSET G.node}
UndirectedSubgraph(G) == {part \in DirectedSubgraph(G) : Flipped(part.edge) = part.edge}

Successors(G, from) == {to \in G.node : <<from, to>> \in G.edge}
Predecessors(G, to) == {from \in G.node : <<from, to>> \in G.edge}
AllSuccessors(G, S) == {to \in G.node : \E from \in S : <<from, to>> \in G.edge}
AllPredecessors(G, S) == {from \in G.node : \E to \in S : <<from, to>> \in G.edge}
OutDegree(G, from) == Cardinality(Successors(G, from))
InDegree(G, to) == Cardinality(Predecessors(G, to))
Roots(G) == G.node \ AllSuccessors(G, G.node)
Leaves(G) == G.node \ AllPredecessors(G, G.node)

\* This set is infinite, so it can only be tested for a member.
Path(G) ==
  {walk \in Seq(G.node) :
     Len(walk) > 0 /\ \A step \in 2..Len(walk) : <<walk[step - 1], walk[step]>> \in G.edge}
SimplePath(G) == "native"
AreConnectedIn(from, to, G) == "native"
IsStronglyConnected(G) == "native"
ConnectionsIn(G) == ReflexiveTransitiveClosure(Adjacency(G), G.node)

LOCAL Reaches(G) == TransitiveClosure(Adjacency(G), G.node)
Descendants(G, from) == LET reaches == Reaches(G) IN {to \in G.node : reaches[from, to]}
Ancestors(G, to) == LET reaches == Reaches(G) IN {from \in G.node : reaches[from, to]}
HasCycle(G) == ~IsIrreflexive(Reaches(G), G.node)
IsDag(G) == IsDirectedGraph(G) /\ ~HasCycle(G)

\* The edges lead towards the root.
IsTreeWithRoot(G, root) ==
  /\ IsDirectedGraph(G)
  /\ root \in G.node
  /\ \A from \in G.node :
       OutDegree(G, from) = (IF from = root THEN 0 ELSE 1) /\ AreConnectedIn(from, root, G)

IsBipartiteWithPartitions(G, left, right) ==
  /\ \A member \in left : member \notin right
  /\ \A member \in G.node : member \in left \/ member \in right
  /\ \A pair \in G.edge : <<pair[1], pair[2]>> \in (left \X right) \cup (right \X left)
====
