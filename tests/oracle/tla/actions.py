"""Random actions. Each branch of one assigns exactly the variables that it is asked to."""

from dataclasses import replace

from expressions import (
    abstraction,
    built,
    domain,
    expression,
    map_of,
    predicate,
    update,
)
from scope import Known, Scope
from sorts import SMALL, Map, SetOf, parts_of, size_of, universe
from terms import (
    Term,
    assign,
    both,
    case,
    conditional,
    either,
    exists,
    for_all,
    operation,
    pick,
    unchanged,
)

LIBRARY = r"""
Becomes(variable, new) == variable' = new
Keep(variable) == UNCHANGED variable
Both(A, B) == A /\ B
Either(A, B) == A \/ B
"""


def keep(scope: Scope, variables: list[Known]) -> Term:
    term = unchanged([variable.term.text for variable in variables])
    if len(variables) > 1 or scope.chance(0.7):
        return term
    text = variables[0].term.text
    return term.spelt(scope.random.choice([f"Keep({text})", f"({text}' = {text})"]))


def new_value(scope: Scope, variable: Known) -> Term:
    sort = variable.sort
    if scope.chance(0.12):
        return conditional(predicate(scope, 0), new_value(scope, variable), variable.term)
    if isinstance(sort, Map) and scope.chance(0.5 if sort.is_partial else 0.15):
        return map_of(scope, variable.term, sort, 1)
    if parts_of(sort) and scope.chance(0.55):
        return update(scope, variable.term, sort, 1)
    return built(scope, sort, 1) if scope.chance(0.7) else expression(scope, sort, 2)


def assignment(scope: Scope, variable: Known) -> Term:
    text, sort = variable.term.text, variable.sort
    if size_of(sort) < 10 and scope.chance(0.15):
        members = universe(sort) if scope.chance(0.5) else expression(scope, SetOf(sort), 1)
        return pick(text + "'", members)
    new = new_value(scope, variable)
    if scope.chance(0.1):
        pair = operation("{$, $}", lambda a, b: {a, b}, new, new_value(scope, variable))
        return pick(text + "'", pair)
    term = assign(text + "'", new)
    return term.spelt(f"Becomes({text}, {new.text})") if scope.chance(0.1) else term


def after(scope: Scope, variables: list[Known]) -> Scope:
    return replace(scope, assigned=(*scope.assigned, *variables))


def in_turn(scope: Scope, variables: list[Known], depth: int) -> Term:
    """Assigns some of the variables, and then the rest."""
    if len(variables) == 1:
        return assignment(scope, variables[0])
    first, *rest = scope.random.sample(variables, len(variables))
    if scope.chance(0.15):
        return both(keep(scope, rest), action(after(scope, rest), [first], depth))
    left = action(scope, [first], depth - 1)
    is_kept = scope.chance(0.55)
    right = keep(scope, rest) if is_kept else action(after(scope, [first]), rest, depth - 1)
    term = both(left, right)
    return term.spelt(f"Both({left.text}, {right.text})") if scope.chance(0.1) else term


def action(scope: Scope, variables: list[Known], depth: int) -> Term:
    def inner(within: Scope = scope) -> Term:
        return action(within, variables, depth - 1)

    def inner_or_kept() -> Term:
        return keep(scope, variables) if scope.chance(0.5) else inner()

    def alternatives() -> Term:
        left, right = inner(), inner_or_kept()
        term = either(left, right)
        return term.spelt(f"Either({left.text}, {right.text})") if scope.chance(0.2) else term

    def for_some() -> Term:
        sort, members = domain(scope, 1)
        bound, within = scope.bind(sort)
        return exists(bound, members, inner(within))

    def for_each() -> Term:
        members = operation(r"($ \cup {1})", lambda s: s | {1}, expression(scope, SetOf(SMALL), 0))
        bound, within = scope.bind(SMALL)
        return for_all(bound, members, inner(within))

    if depth <= 0 or scope.chance(0.25):
        return in_turn(scope, variables, depth)
    return scope.one_of(
        alternatives, for_some, for_some, for_each,
        lambda: both(predicate(scope, 1), inner()),
        lambda: both(predicate(scope, 0), inner()),
        lambda: both(inner(), predicate(after(scope, variables), 1)),
        lambda: both(inner(), inner_or_kept()),
        lambda: conditional(predicate(scope, 1), inner(), inner_or_kept()),
        lambda: case([(predicate(scope, 0), inner_or_kept()) for _ in range(2)], inner()),
        lambda: abstraction(scope, inner))
