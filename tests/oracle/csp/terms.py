"""Syntax trees, shared so that equal ones are identical, and the models made of them."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

VALUES = range(3)  # what a variable or a field of a message may hold


@dataclass(frozen=True, eq=False)
class Term:
    """An expression, statement, process or formula. printing.py shows the parts of each kind."""

    kind: str
    parts: tuple[Any, ...]


@cache
def term(kind: str, *parts: Any) -> Term:
    return Term(kind, parts)


def number(value: int) -> Term:
    return term("number", value)


def call(name: str, *arguments: Term) -> Term:
    return term("call", name, arguments)


STOP, SKIP, ENDED = term("Stop"), term("Skip"), term("ended")


@dataclass
class Model:
    capacity: int  # of the channel `c`; `r` is a rendezvous
    start: tuple[int, int]  # of `x` and `y`
    definitions: dict[str, tuple[tuple[str, ...], Term]] = field(default_factory=dict)
    alphabets: dict[str, tuple[str, ...]] = field(default_factory=dict)
    conditions: dict[str, Term] = field(default_factory=dict)
    has_fixed_processes: bool = True  # all run from the start, and none is a counted copy
    has_late_calls: bool = False  # whose arguments read variables


class TooLarge(Exception):
    """The twin gives up on this model."""
