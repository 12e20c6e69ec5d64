"""The variables that every model has, and the expressions and programs over them."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from terms import VALUES, Term, number, term

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "%": operator.mod,
    "/": lambda left, right: int(left / right), "==": operator.eq, "!=": operator.ne,
    "<": operator.lt, ">=": operator.ge, "&&": operator.and_, "or": operator.or_}


class Store(NamedTuple):
    x: int
    y: int
    spawned: int = 0
    lane: int = 0
    m: tuple[int, ...] = (0, 1)
    c: tuple[tuple[int, ...], ...] = ()


class Fault(Exception):
    """A value or an index out of range, or a division by zero."""


def index_of(expression: Term, store: Store) -> int:
    index = value_of(expression, store)
    if index not in range(len(store.m)):
        raise Fault
    return index


def value_of(expression: Term, store: Store) -> int:
    match expression.kind, *expression.parts:
        case "number", value:
            return int(value)
        case "global", name:
            return int(getattr(store, name))
        case "element", index:
            return store.m[index_of(index, store)]
        case ("ccount",):
            return len(store.c)
        case "not", operand:
            return not value_of(operand, store)
    left, right = (value_of(part, store) for part in expression.parts)
    if expression.kind in "/%" and right == 0:
        raise Fault
    return OPERATORS[expression.kind](left, right)


def after_statement(statement: Term, store: Store) -> Store:
    match statement.kind, *statement.parts:
        case "assign", name, expression:
            values: dict[str, Any] = {name: value_of(expression, store)}
            if name in ("x", "y") and values[name] not in VALUES:
                raise Fault
            return store._replace(**values)
        case "assign element", index, expression:
            elements = list(store.m)
            elements[index_of(index, store)] = value_of(expression, store)
            return store._replace(m=tuple(elements))
        case "branch", condition, then, otherwise:
            return after_statement(then if value_of(condition, store) else otherwise, store)
    condition, body = statement.parts
    while value_of(condition, store):
        store = after_statement(body, store)
    return store


def substitute(tree: Any, name: str, value: int) -> Any:
    """Binders have distinct names, so nothing is captured."""
    if isinstance(tree, tuple):
        return tuple(substitute(part, name, value) for part in tree)
    if not isinstance(tree, Term) or tree.kind in ("number", "global"):
        return tree
    if tree.kind == "local":
        return number(value) if tree.parts[0] == name else tree
    return term(tree.kind, *substitute(tree.parts, name, value))


def is_constant(expression: Term) -> bool:
    return expression.kind == "number" or (
        expression.kind in OPERATORS and all(map(is_constant, expression.parts)))
