"""Looks for fair runs that violate a temporal property. Any state may stutter."""

from collections.abc import Iterable, Iterator
from functools import cache

from brute_force import Space
from specs import Spec, Temporal
from terms import Term
from values import State

Edges = dict[State, set[State]]


def reachable(edges: Edges, starts: Iterable[State], within: set[State]) -> set[State]:
    found = frontier = within.intersection(starts)
    while frontier := {state for source in frontier for state in edges[source]
                       if state in within and state not in found}:
        found |= frontier
    return found


def components(edges: Edges, states: set[State]) -> Iterator[set[State]]:
    """The strongly connected ones, as what a state reaches both forwards and backwards."""
    backwards: Edges = {state: set() for state in states}
    for source in states:
        for state in edges[source] & states:
            backwards[state].add(source)
    left = set(states)
    while left:
        pivot = [next(iter(left))]
        component = reachable(backwards, pivot, reachable(edges, pivot, left))
        left -= component
        yield component


class Liveness:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.fair_steps = cache(self.find_fair_steps)

    def find_fair_steps(self, index: int, source: State) -> set[State]:
        """Where the steps of a fairness condition lead, whatever the constraints say."""
        condition = self.spec.fairness[index]
        places = [list(self.spec.variables).index(name) for name in condition.subscript]
        return {state for state in self.spec.successors(condition.action, source)
                if any(state[place] != source[place] for place in places)}

    def where(self, term: Term, states: Iterable[State]) -> set[State]:
        return {state for state in states if term.value(self.spec.env(state))}

    def unfair_states(self, edges: Edges, cycle: set[State]) -> set[State]:
        """Those to blame if it is unfair to take all of the edges among these states for ever."""
        for index, condition in enumerate(self.spec.fairness):
            ready = {state for state in cycle if self.fair_steps(index, state)}
            is_owed = ready and (condition.is_strong or ready == cycle)
            if is_owed and not any(self.fair_steps(index, s) & edges[s] & cycle for s in ready):
                return ready
        return set()

    def has_fair_cycle(self, edges: Edges, states: set[State], recur: Term) -> bool:
        for component in components(edges, states):
            if self.where(recur, component):
                unfair = self.unfair_states(edges, component)
                if not unfair or self.has_fair_cycle(edges, component - unfair, recur):
                    return True
        return False

    def is_violated(self, claim: Temporal, space: Space) -> bool:
        starts = self.where(claim.start, space.initial if claim.starts_at_once else space.edges)
        states = reachable(space.edges, starts, self.where(claim.stay, space.edges))
        return self.has_fair_cycle(space.edges, states, claim.recur)

    def is_counterexample(self, claim: Temporal, run: list[State], loop_start: int) -> bool:
        loop = run[loop_start:]
        edges: Edges = {state: set() for state in loop}
        for source, state in zip(loop, loop[1:] + loop[:1]):
            edges[source].add(state)
        starts, stays = self.where(claim.start, run), self.where(claim.stay, run)
        return bool(self.where(claim.recur, loop)) and not self.unfair_states(edges, set(loop)) \
            and any(run[at] in starts and stays.issuperset(run[min(at, loop_start):])
                    for at in range(1 if claim.starts_at_once else len(run)))
