"""Follows the traces that everyway reports through the twin's states."""

from typing import Any

from brute_force import Edge, Space, closure
from data import Store
from rules import TAU

Json = dict[str, Any]


class Mismatch(Exception):
    pass


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Mismatch(complaint)


def label_of(action: str | None) -> str | None:
    """A hidden step is shown with a remark, as in `tau (if)` and `a (hidden)`."""
    return TAU if action and action.endswith(")") else action


def store_of(state: Json) -> Store:
    queue = tuple(tuple(each) if isinstance(each, list) else (each,) for each in state["c"])
    return Store(state["x"], state["y"], state["spawned"], state["lane"], tuple(state["m"]), queue)


class Trace:
    """It shows events and variables only, so it may fit several runs."""

    def __init__(self, space: Space, entries: list[Json], loop: Json | None) -> None:
        require(entries, "there is no trace")
        self.space, self.length, self.loop = space, len(entries) - 1, loop
        self.stores = [store_of(entry["state"]) for entry in entries]
        self.steps = [(label_of(entry["action"]), at) for at, entry in enumerate(entries)][1:]
        if loop:
            self.steps.append((label_of(loop["action"]), loop["step"] - 1))

    def route(self, position: int, edge: Edge) -> int | None:
        """A trace with no loop may go on in any way."""
        if position == len(self.steps):
            return position
        label, target = self.steps[position]
        fits = edge.label == label and self.space.stores[edge.target] == self.stores[target]
        return target if fits else None

    def after(self, position: int, states: set[int]) -> set[int]:
        return {edge.target for state in states for edge in self.space.edges[state]
                if self.route(position, edge) is not None}

    def ends(self) -> set[int]:
        require(self.stores[0] == self.space.stores[0], "the trace starts in another state")
        states = {0}
        for position in range(self.length):
            states = self.after(position, states)
            require(states, f"step {position + 1} of the trace, {self.steps[position][0]}, "
                            "is not possible")
        return states

    def diverges(self) -> bool:
        first = self.steps[-1][1]

        def lap(state: int) -> set[int]:
            states = {state}
            for position in [self.length, *range(first, self.length)]:
                states = self.after(position, states)
            return states

        return all(label == TAU for label, _ in self.steps[first:]) and any(
            state in closure(lap(state), lap) for state in closure(self.ends(), lap))
