---- MODULE SVG ----
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC
LOCAL Files == INSTANCE IOUtils

SVGElem(tag, attributes, parts, content) ==
  [name |-> tag, attrs |-> attributes, children |-> parts, innerText |-> content]
SVGElemToString(element) == "native"

LOCAL Spelled(measures) == [field \in DOMAIN measures |-> ToString(measures[field])]
LOCAL Shape(tag, measures, attributes) == SVGElem(tag, Spelled(measures) @@ attributes, <<>>, "")

Line(fromX, fromY, toX, toY, attributes) ==
  Shape("line", [x1 |-> fromX, y1 |-> fromY, x2 |-> toX, y2 |-> toY], attributes)
Circle(centreX, centreY, radius, attributes) ==
  Shape("circle", [cx |-> centreX, cy |-> centreY, r |-> radius], attributes)
Rect(left, top, wide, high, attributes) ==
  Shape("rect", [x |-> left, y |-> top, width |-> wide, height |-> high], attributes)
Text(left, baseline, content, attributes) ==
  [Shape("text", [x |-> left, y |-> baseline], attributes) EXCEPT !.innerText = content]
Image(left, top, wide, high, address, attributes) ==
  [Rect(left, top, wide, high, ("xlink:href" :> address) @@ attributes) EXCEPT !.name = "image"]
Group(parts, attributes) == SVGElem("g", attributes, parts, "")
Svg(parts, attributes) == SVGElem("svg", attributes, parts, "")

SVGDoc(part, left, top, wide, high, attributes) ==
  LET Pair(first, second) == ToString(first) \o " " \o ToString(second)
      namespaces == ("xmlns:xlink" :> "http://www.w3.org/1999/xlink")
                    @@ [xmlns |-> "http://www.w3.org/2000/svg"]
      view == [viewBox |-> Pair(left, top) \o " " \o Pair(wide, high)]
  IN Svg(<<part>>, namespaces @@ view @@ attributes)

NodeOfRingNetwork(centreX, centreY, radius, index, count) == "native"
PointOnLine(from, to, divisor) == "native"
\* It fails when it is evaluated.
NodesOfDirectedMultiGraph(nodes, edges, options) == "native"

\* It needs --allow-io.
SVGSerialize(element, prefix, frame) ==
  Files!Serialize(SVGElemToString(element), prefix \o Files!zeroPadN(frame, 3) \o ".svg",
                  [format |-> "TXT", charset |-> "UTF-8", openOptions |-> <<>>])
====
