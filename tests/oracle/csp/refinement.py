"""Runs an implementation beside the set of states that its specification could be in."""

from collections.abc import Iterable, Iterator
from functools import cache

from brute_force import Edge, Space, closure, search
from rules import TAU

MOST_PAIRS = 500
Pair = tuple[int, frozenset[int]]


def compare(own: Space, spec: Space, model: str) -> tuple[Space, list[set[int]], set[int]]:
    """The pairs, the bad ones for each kind of fault, and those that may not diverge but do."""
    def settled(states: Iterable[int]) -> frozenset[int]:
        return frozenset(closure(states, lambda state: spec.after(state, TAU)))

    @cache
    def after(states: frozenset[int], label: str) -> frozenset[int]:
        return settled(target for state in states for target in spec.after(state, label))

    def is_judged(states: frozenset[int]) -> bool:
        return bool(states) and (model != "FD" or spec.divergent.isdisjoint(states))

    def steps(pair: Pair) -> Iterator[tuple[Edge, Pair]]:
        state, states = pair
        for edge in own.edges[state] if is_judged(states) else []:
            yield edge, (edge.target, states if edge.label == TAU else after(states, edge.label))

    def refuses_too_much(state: int, states: frozenset[int]) -> bool:
        offers = own.offers(state)
        return is_judged(states) and TAU not in offers and state not in own.failing \
            and not any(spec.offers(other) <= offers for other in states)

    space, pairs = search((0, settled([0])), lambda pair: own.stores[pair[0]], MOST_PAIRS, steps)
    space.failing = space.where(lambda at: pairs[at][0] in own.failing)
    strays = space.where(lambda at: not pairs[at][1])
    refusals = space.where(lambda at: model != "T" and refuses_too_much(*pairs[at]))
    return space, [strays, refusals], space.divergent if model == "FD" else set()
