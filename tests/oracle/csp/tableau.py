"""Unrolls a formula by one position of a run (Gerth, Peled, Vardi and Wolper, 1995)."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from terms import Term, term

DUALS = {"&&": "or", "or": "&&", "[]": "<>", "<>": "[]", "U": "R", "R": "U", "X": "X"}
ATOMS = ("condition", "happens")


class Way(NamedTuple):
    owed: frozenset[Term]  # from the next position on
    put_off: frozenset[Term]  # no run may put one of these off for ever


def normal(formula: Term, is_true: bool) -> Term:
    """The formula or its opposite, with only atoms negated."""
    match formula.kind, *formula.parts:
        case "condition" | "happens", _:
            return formula if is_true else term("not", formula)
        case "not", operand:
            return normal(operand, not is_true)
        case "->", left, right:
            return normal(term("or", term("not", left), right), is_true)
    return term(formula.kind if is_true else DUALS[formula.kind],
                *(normal(part, is_true) for part in formula.parts))


def atoms_of(formula: Term) -> set[Term]:
    return {formula} if formula.kind in ATOMS else set().union(*map(atoms_of, formula.parts))


def options(formula: Term, facts: frozenset[Term]) -> list[tuple[list[Term], list[Term]]]:
    """Each way to meet it, as what must hold now and what must hold next."""
    match formula.kind, *formula.parts:
        case "not", atom:
            return [] if atom in facts else [([], [])]
        case "&&", left, right:
            return [([left, right], [])]
        case "or", left, right:
            return [([left], []), ([right], [])]
        case "X", operand:
            return [([], [operand])]
        case "[]", operand:
            return [([operand], [formula])]
        case "<>", operand:
            return [([operand], []), ([], [formula])]
        case "U", left, right:
            return [([right], []), ([left], [formula])]
        case "R", left, right:
            return [([left, right], []), ([right], [formula])]
    return [([], [])] if formula in facts else []


def unroll(formulas: list[Term], facts: frozenset[Term], way: Way) -> Iterator[Way]:
    if not formulas:
        yield way
        return
    first, *rest = formulas
    for now, later in options(first, facts):
        put_off = later if first.kind in ("<>", "U") else []
        yield from unroll(now + rest, facts, Way(way.owed.union(later), way.put_off.union(put_off)))


@cache
def ways(formulas: frozenset[Term], facts: frozenset[Term]) -> set[Way]:
    """`facts` are the atoms that hold at this position."""
    return set(unroll(list(formulas), facts, Way(frozenset(), frozenset())))
