"""Builds the whole state graph of a process. State 0 is the initial one."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from data import Store
from rules import TAU, Place, Rules
from terms import ENDED, Term, TooLarge

Node = TypeVar("Node", bound=Hashable)


class Edge(NamedTuple):
    label: str | None  # None where a run that has stopped stays put
    target: int
    movers: frozenset[Place] = frozenset()


def closure(starts: Iterable[Node], after: Callable[[Node], Iterable[Node]]) -> set[Node]:
    found = frontier = set(starts)
    while frontier := {node for source in frontier for node in after(source)} - found:
        found |= frontier
    return found


@dataclass
class Space:
    stores: list[Store] = field(default_factory=list)
    edges: list[list[Edge]] = field(default_factory=list)
    depths: list[int] = field(default_factory=lambda: [0])
    failing: set[int] = field(default_factory=set)
    ended: set[int] = field(default_factory=set)

    def where(self, test: Callable[[int], object]) -> set[int]:
        return set(filter(test, range(len(self.edges))))

    def after(self, state: int, label: str | None) -> Iterator[int]:
        return (edge.target for edge in self.edges[state] if edge.label == label)

    def offers(self, state: int) -> set[str | None]:
        return {edge.label for edge in self.edges[state]}

    @cached_property
    def stuck(self) -> set[int]:
        return self.where(lambda state: not self.edges[state]) - self.failing

    @cached_property
    def divergent(self) -> set[int]:
        """The states from which hidden steps can go on for ever."""
        states = set(range(len(self.edges)))
        while calm := {state for state in states if states.isdisjoint(self.after(state, TAU))}:
            states -= calm
        return states

    @cached_property
    def classes(self) -> list[int]:
        """States of different classes are not bisimilar, so no checker may take them for one."""
        keys: list[Hashable] = list(self.stores)
        count = 0
        while True:
            numbers: dict[Hashable, int] = {}
            classes = [numbers.setdefault(key, len(numbers)) for key in keys]
            if len(numbers) == count:
                return classes
            count = len(numbers)
            keys = [(own, frozenset((edge.label, classes[edge.target]) for edge in edges))
                    for own, edges in zip(classes, self.edges)]


def search(start: Node, store_of: Callable[[Node], Store], most_states: int,
           steps: Callable[[Node], Iterable[tuple[Edge, Node]]]) -> tuple[Space, list[Node]]:
    """Breadth first. `steps` leaves the targets of its edges to be filled in."""
    space, nodes, numbers = Space(), [start], {start: 0}
    for source, node in enumerate(nodes):
        edges = []
        for edge, target in steps(node):
            if target not in numbers:
                numbers[target] = len(nodes)
                nodes.append(target)
                space.depths.append(space.depths[source] + 1)
            edges.append(Edge(edge.label, numbers[target], edge.movers))
        if len(nodes) > most_states:
            raise TooLarge
        space.stores.append(store_of(node))
        space.edges.append(list(dict.fromkeys(edges)))
    return space, nodes


def explore(rules: Rules, process: Term, most_states: int) -> Space:
    failing = set()

    def steps(state: tuple[Term, Store]) -> Iterator[tuple[Edge, tuple[Term, Store]]]:
        for move in rules.steps(*state):
            if move.store:
                yield Edge(move.label, 0, move.movers), (move.rest, move.store)
            else:
                failing.add(state)

    start = rules.running(process), Store(*rules.model.start)
    space, states = search(start, lambda state: state[1], most_states, steps)
    space.failing = space.where(lambda at: states[at] in failing)
    space.ended = space.where(lambda at: states[at][0] is ENDED)
    return space
