---- MODULE GraphViz ----
LOCAL INSTANCE SequencesExt

\* The graph in the language DOT. Nodes are numbered in the order of their set.
DotDiGraph(G, NodeLabel(_), EdgeLabel(_)) ==
  LET numbers == AntiFunction(SetToSeq(G.node))
      Name(vertex) == ToString(numbers[vertex])
      Labelled(subject, label) == subject \o "[label=" \o ToString(label) \o "];"
      AddNode(vertex, text) == text \o Labelled(Name(vertex), NodeLabel(vertex))
      AddEdge(ends, text) ==
        text \o Labelled(Name(ends[1]) \o "->" \o Name(ends[2]), EdgeLabel(ends))
  IN FoldSet(AddEdge, FoldSet(AddNode, "digraph MyGraph {", G.node), G.edge) \o "}"
====
