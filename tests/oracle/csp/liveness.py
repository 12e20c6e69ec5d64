"""Looks for fair runs that break a formula. Fairness follows Sun, Liu, Dong and Pang, CAV 2009.

A position of a run is a state and the event that led to it. A run that stops stays in its last
state for ever, with no event.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import NamedTuple

from brute_force import Edge, Space, closure
from data import value_of
from tableau import atoms_of, normal, ways
from terms import Model, Term

FAIRNESS = ["none", "weak", "strong", "process-weak", "process-strong", "global"]
# Says where a run goes along an edge from a numbered position, or None if it may not go there.
Route = Callable[[int, Edge], int | None]


class Node(NamedTuple):
    state: int
    position: int
    owed: frozenset[Term]


class Arc(NamedTuple):
    target: Node
    serves: frozenset[Hashable]
    put_off: frozenset[Term]


def anywhere(position: int, edge: Edge) -> int:
    return 0


def components(arcs: dict[Node, list[Arc]], nodes: set[Node]) -> Iterator[set[Node]]:
    """The strongly connected ones, by Kosaraju's two passes."""
    sources: dict[Node, list[Node]] = {node: [] for node in nodes}
    finished, unseen = [], set(nodes)
    stack = [(node, False) for node in nodes]
    while stack:
        node, is_finished = stack.pop()
        if is_finished:
            finished.append(node)
        elif node in unseen:
            unseen.remove(node)
            stack.append((node, True))
            for target in {arc.target for arc in arcs[node]} & nodes:
                sources[target].append(node)
                stack.append((target, False))
    left = set(nodes)
    for node in reversed(finished):
        if node in left:
            component = closure([node], lambda target: left.intersection(sources[target]))
            left.difference_update(component)
            yield component


class Liveness:
    def __init__(self, model: Model, space: Space, formula: Term, fairness: str) -> None:
        self.model, self.space, self.fairness = model, space, fairness
        self.opposite, self.atoms = normal(formula, False), atoms_of(formula)
        self.facts, self.enabled = cache(self.find_facts), cache(self.find_enabled)

    def find_facts(self, label: str | None, state: int) -> frozenset[Term]:
        return frozenset(
            atom for atom in self.atoms
            if (atom.parts[0] == label if atom.kind == "happens"
                else value_of(self.model.conditions[atom.parts[0]], self.space.stores[state])))

    def served(self, state: int, edge: Edge) -> frozenset[Hashable]:
        """Those to whom taking this edge is fair: an event, some processes or a step."""
        if self.fairness == "none" or edge.label is None:
            return frozenset()
        if self.fairness == "global":
            classes = self.space.classes
            return frozenset({(classes[state], edge.label, classes[edge.target])})
        if self.fairness.startswith("process"):
            return edge.movers
        return frozenset({edge.label})

    def find_enabled(self, state: int) -> set[Hashable]:
        return {each for edge in self.space.edges[state] for each in self.served(state, edge)}

    def arcs_from(self, node: Node, route: Route) -> Iterator[Arc]:
        is_stuck = node.state in self.space.stuck
        for edge in [Edge(None, node.state)] if is_stuck else self.space.edges[node.state]:
            if (position := route(node.position, edge)) is not None:
                for owed, put_off in ways(node.owed, self.facts(edge.label, edge.target)):
                    yield Arc(Node(edge.target, position, owed), self.served(node.state, edge),
                              put_off)

    def has_fair_cycle(self, arcs: dict[Node, list[Arc]], nodes: set[Node]) -> bool:
        for component in components(arcs, nodes):
            inner = [arc for node in component for arc in arcs[node] if arc.target in component]
            if not inner or frozenset.intersection(*(arc.put_off for arc in inner)):
                continue
            served = {each for arc in inner for each in arc.serves}
            starved = {node: self.enabled(node.state) - served for node in component}
            if self.fairness.endswith("weak"):
                if not set.intersection(*starved.values()):
                    return True
                continue
            content = {node for node in component if not starved[node]}
            if content == component or self.has_fair_cycle(arcs, content):
                return True
        return False

    def is_broken(self, route: Route = anywhere) -> bool:
        arcs: dict[Node, list[Arc]] = {}

        def targets(node: Node) -> Iterator[Node]:
            arcs[node] = list(self.arcs_from(node, route))
            return (arc.target for arc in arcs[node])

        starts = ways(frozenset({self.opposite}), self.facts(None, 0))
        return self.has_fair_cycle(arcs, closure((Node(0, 0, way.owed) for way in starts), targets))
