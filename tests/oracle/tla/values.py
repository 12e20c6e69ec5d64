"""TLA+ values as the twin holds them. Strings and model values are both `str`."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations
from typing import Any

Value = Any
State = tuple[Value, ...]

PROCESSES = ("p1", "p2", "p3")
RENAMINGS = [dict(zip(PROCESSES, images)) for images in permutations(PROCESSES)]


class Function(dict[Value, Value]):
    """Also a record or a sequence. It is never changed once it is made."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def sequence(items: Iterable[Value]) -> Function:
    return Function(enumerate(items, 1))


def items_of(values: Function) -> list[Value]:
    return [values[index + 1] for index in range(len(values))]


def renamed(value: Value, renaming: dict[str, str]) -> Value:
    if isinstance(value, Function):
        return Function({renamed(k, renaming): renamed(v, renaming) for k, v in value.items()})
    if isinstance(value, frozenset):
        return frozenset(renamed(member, renaming) for member in value)
    return renaming.get(value, value)


@lru_cache(maxsize=4096)
def images_of(value: Value) -> list[Value]:
    return [renamed(value, renaming) for renaming in RENAMINGS]


def orbit_of(state: State) -> frozenset[State]:
    return frozenset(zip(*map(images_of, state)))
