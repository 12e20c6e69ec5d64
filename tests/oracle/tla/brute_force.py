"""Breadth-first search of whole states, with no cache and no packing."""

from dataclasses import dataclass, field

from specs import DEADLOCK, Spec
from terms import TooLarge
from values import State, orbit_of


@dataclass
class Space:
    """`edges` keeps within the constraints. `shortest` is the fewest states that violate each
    safety claim, for those that can be violated."""
    initial: list[State]
    generated: int
    depth: int = 0
    widest: int = 0
    edges: dict[State, set[State]] = field(default_factory=dict)
    shortest: dict[str, int] = field(default_factory=dict)


def is_allowed(spec: Spec, source: State | None, state: State) -> bool:
    if spec.constraint and not spec.constraint.value(spec.env(state)):
        return False
    return not (source and spec.action_constraint) or \
        bool(spec.action_constraint.value(spec.env(source, state)))


def false_invariants(spec: Spec, state: State) -> list[str]:
    env = spec.env(state)
    return [title for title, term in spec.invariants.items() if not term.value(env)]


def false_action_properties(spec: Spec, source: State, state: State) -> list[str]:
    env = spec.env(source, state)
    return [title for title, term in spec.action_properties.items() if not term.value(env)]


def explore(spec: Spec, most_states: float, most_generated: float) -> Space:
    """Goes on past violations."""
    initial = spec.successors(spec.init, ())
    space = Space(initial, len(initial))
    seen: set[object] = set()
    judged: set[State] = set()
    level: list[State] = []

    def note(claims: list[str], length: int) -> None:
        for claim in claims:
            space.shortest.setdefault(claim, length)

    def reach(source: State | None, state: State) -> None:
        if state not in judged:
            judged.add(state)
            note(false_invariants(spec, state), space.depth + 1)
        if source:
            note(false_action_properties(spec, source, state), space.depth + 1)
        if not is_allowed(spec, source, state):
            return
        if source:
            space.edges[source].add(state)
        key = orbit_of(state) if spec.is_symmetric else state
        if key not in seen:
            seen.add(key)
            level.append(state)

    for state in initial:
        reach(None, state)
    while level:
        sources, level = level, []
        space.depth += 1
        space.widest = max(space.widest, len(sources))
        for source in sources:
            successors = spec.successors(spec.next, source)
            space.generated += len(successors)
            space.edges[source] = set()
            note([] if successors else [DEADLOCK], space.depth)
            for state in dict.fromkeys(successors):
                reach(source, state)
            if len(seen) > most_states or space.generated > most_generated:
                raise TooLarge
    return space
