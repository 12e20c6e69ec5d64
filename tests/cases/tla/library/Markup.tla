\* check:
\* expect: holds
---- MODULE Markup ----
EXTENDS Json, SVG, GraphViz, HTML, Sequences
ASSUME ToJson([list |-> <<1, "a\"", {TRUE}>>]) = "{\"list\":[1,\"a\\\"\",[true]]}"
ASSUME ToJsonArray({}) = "[]" /\ ToJsonObject([key \in {0} |-> 1]) = "{\"0\":1}"
ASSUME SVGElemToString(Group(<<SVGElem("text", [font_size |-> "9"], <<>>, "<<>>")>>, <<>>)) =
       "<g><text font-size='9'>&lt;&lt;&gt;&gt;</text></g>"
ASSUME Circle(1, 2, 3, <<>>).attrs = [cx |-> "1", cy |-> "2", r |-> "3"]
ASSUME NodeOfRingNetwork(5, 5, 2, 0, 4) = [x |-> 7, y |-> 5]
Arrow == [node |-> {5, 6}, edge |-> {<<6, 5>>}]
ASSUME DotDiGraph(Arrow, LAMBDA vertex : vertex, LAMBDA ends : "e") =
       "digraph MyGraph {1[label=5];2[label=6];2->1[label=\"e\"];}"
ASSUME HTMLFrame("top", <<"a", "b">>) = "<div id=\"top\">\na\nb\n</div>"
====
