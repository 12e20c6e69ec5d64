"""The types of the random specifications. Each has finitely many values."""

import math
from dataclasses import dataclass
from itertools import combinations, product
from random import Random
from typing import Any

from terms import Term, constant, operation
from values import PROCESSES, Function, Value, sequence


@dataclass(frozen=True)
class Atom:
    text: str
    members: tuple[Value, ...]


@dataclass(frozen=True)
class Integer:
    """From 0 to size - 1."""
    size: int


@dataclass(frozen=True)
class SetOf:
    item: "Sort"


@dataclass(frozen=True)
class SequenceOf:
    item: "Sort"


@dataclass(frozen=True)
class Record:
    """It has `left` and `right`, and at times an `extra` field that only changes its shape."""
    left: "Sort"
    right: "Sort"


@dataclass(frozen=True)
class Map:
    key: "Sort"
    item: "Sort"
    is_partial: bool


Sort = Atom | Integer | SetOf | SequenceOf | Record | Map

BOOLEAN = Atom("BOOLEAN", (False, True))
STRING = Atom('{"a", "b", "c"}', ("a", "b", "c"))
PROCESS = Atom("P", PROCESSES)
SMALL = Integer(3)
KEYS: list[Sort] = [SMALL, SMALL, PROCESS, PROCESS, STRING]
LONGEST_SEQUENCE = 3


def random_sort(random: Random, depth: int) -> Sort:
    if depth == 0 or random.random() < 0.2:
        return random.choice([*KEYS, BOOLEAN, Integer(2), Integer(5)])
    item = random_sort(random, depth - 1)
    sorts: list[Sort] = [
        SetOf(random.choice([*KEYS, item])), SequenceOf(item),
        Record(item, random_sort(random, depth - 1)), Record(SMALL, item),
        Map(random.choice(KEYS), item, False), Map(random.choice(KEYS), item, random.random() < .7),
    ]
    return random.choice(sorts)


def parts_of(sort: Sort) -> list[Sort]:
    """The sorts of what can be selected from a value."""
    if isinstance(sort, Record):
        return [sort.left, sort.right]
    return [sort.item] if isinstance(sort, Map | SequenceOf) else []


def contains(whole: Sort, part: Sort) -> bool:
    return whole == part or any(contains(inner, part) for inner in parts_of(whole))


def size_of(sort: Sort) -> float:
    """Of its `universe`. Infinite where there is none, or it would be very large."""
    match sort:
        case Atom(_, members):
            return len(members)
        case Integer(size):
            return size
        case SetOf(item) if size_of(item) < 10:
            return math.pow(2, size_of(item))
        case Record(left, right):
            return size_of(left) * size_of(right)
        case Map(key, item, False) if size_of(key) < 10:
            return math.pow(size_of(item), size_of(key))
    return math.inf


def subsets(members: frozenset[Value]) -> frozenset[Value]:
    return frozenset(frozenset(subset) for size in range(len(members) + 1)
                     for subset in combinations(members, size))


def records(lefts: frozenset[Value], rights: frozenset[Value]) -> frozenset[Value]:
    return frozenset(Function(left=left, right=right) for left in lefts for right in rights)


def functions(keys: frozenset[Value], items: frozenset[Value]) -> frozenset[Value]:
    return frozenset(Function(zip(keys, row)) for row in product(items, repeat=len(keys)))


def universe(sort: Sort) -> Term:
    match sort:
        case Atom(text, members):
            return constant(text, frozenset(members))
        case Integer(size):
            return constant(f"(0..{size - 1})", frozenset(range(size)))
        case SetOf(item):
            term = operation("(SUBSET $)", subsets, universe(item))
        case Record(left, right):
            term = operation("[left : $, right : $]", records, universe(left), universe(right))
        case Map(key, item, False):
            term = operation("[$ -> $]", functions, universe(key), universe(item))
        case _:
            raise AssertionError(f"{sort} has no universe")
    return constant(term.text, term.value({}))


def from_json(sort: Sort, json: Any) -> Value:
    match sort:
        case SetOf(item):
            return frozenset(from_json(item, member) for member in json)
        case SequenceOf(item) | Map(_, item, _) if isinstance(json, list):
            return sequence(from_json(item, member) for member in json)
        case Record(left, right):
            return Function(json, left=from_json(left, json["left"]),
                            right=from_json(right, json["right"]))
        case Map(key, item, _):
            return Function({int(text) if isinstance(key, Integer) else text: from_json(item, value)
                             for text, value in json.items()})
    return json
