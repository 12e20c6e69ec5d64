"""Makes a random specification.

Each has a variable `clock` in 0..3 * Laps - 1 of which the rest sees only the remainder by 3. So
raising Laps multiplies the states by a known factor, and gives one field hundreds of values.
"""

import operator
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from random import Random

from actions import action, after
from expressions import expression, leaf, literal, predicate, sort_at_hand
from scope import Known, Operator, Scope
from sorts import (
    BOOLEAN,
    PROCESS,
    SMALL,
    Integer,
    Map,
    Sort,
    random_sort,
    size_of,
    universe,
)
from specs import Fairness, Spec, Temporal
from terms import (
    Term,
    assign,
    binder,
    both,
    constant,
    either,
    exists,
    for_all,
    name,
    negation,
    operation,
    pick,
    unchanged,
)
from values import PROCESSES

TRUE = constant("TRUE", True)
EVERYONE = universe(PROCESS)
PHASE = Known(operation("($ % 3)", lambda clock: clock % 3, name("clock")), SMALL)
WIDER_THAN_A_WORD = Map(Integer(36), Integer(5), False)


def closed(scope: Scope, make: Callable[[Scope], Term]) -> Term:
    """A formula with no free names, though its maker may need a process."""
    if not scope.is_symmetric and scope.chance(0.6):
        return make(scope)
    bound, inner = scope.bind(PROCESS)
    return scope.random.choice([exists, for_all, for_all])(bound, EVERYONE, make(inner))


def mostly_true(scope: Scope) -> Term:
    return closed(scope, lambda inner: reduce(
        either, [predicate(inner, 1) for _ in range(scope.random.randint(1, 3))]))


def random_derived(scope: Scope) -> Term:
    bound, inner = scope.bind(PROCESS)
    sort = sort_at_hand(inner)
    test = operation("($ = $)", operator.eq, leaf(inner, sort), leaf(inner, sort))
    return binder(r"Cardinality({$ \in $ : $})", lambda table: sum(table.values()),
                  bound, EVERYONE, test)


def random_init(scope: Scope, variables: dict[str, Sort]) -> Term:
    bound, inner = replace(scope, known=()).bind(PROCESS)
    clocks = operation(r"{3 * lap : lap \in 0..$ - 1}", lambda n: range(0, 3 * n, 3), name("Laps"))
    terms = [pick("clock'", clocks)]
    for variable, sort in variables.items():
        is_free = size_of(sort) < 10 and scope.chance(0.2)
        terms.append(pick(variable + "'", universe(sort)) if is_free
                     else assign(variable + "'", literal(inner, sort)))
    term = reduce(both, terms)
    if scope.is_symmetric or bound in term.text:
        term = exists(bound, EVERYONE, term)
    return term.spelt(term.text.replace("'", ""))


def random_action(scope: Scope, variables: list[Known]) -> Operator:
    bound, inner = scope.bind(PROCESS)
    tick = assign("clock'", operation("(($ + 1) % (3 * $))", lambda c, n: (c + 1) % (3 * n),
                                      name("clock"), name("Laps")))
    parts = [action(inner, variables, 2), tick if scope.chance(0.3) else unchanged(["clock"])]
    scope.random.shuffle(parts)
    guards = [predicate(inner, scope.random.randrange(2))] if scope.chance(0.6) else []
    return scope.define("Step", BOOLEAN, bound, reduce(both, guards + parts))


def by_anyone(scope: Scope, step: Operator) -> Term:
    bound = scope.fresh("n")
    return exists(bound, EVERYONE, step.call(name(bound)))


def random_subscript(scope: Scope, variables: list[str]) -> list[str]:
    return variables if scope.chance(0.6) else scope.random.sample(variables[1:], 1)


def random_fairness(scope: Scope, steps: list[Operator],
                    variables: list[str]) -> tuple[list[Fairness], str]:
    conditions, text = [], ""
    for step in steps:
        is_strong, subscript = scope.chance(0.4), random_subscript(scope, variables)
        head = f"{'SF' if is_strong else 'WF'}_<<{', '.join(subscript)}>>"
        if scope.chance(0.4):
            text += f" /\\ (\\A fair \\in P : {head}({step.title}(fair)))"
            conditions += [Fairness(is_strong, step.call(constant(p, p)), subscript)
                           for p in PROCESSES]
        elif scope.chance(0.8):
            conditions.append(Fairness(is_strong, by_anyone(scope, step), subscript))
            text += f" /\\ {head}({conditions[-1].action.text})"
    return conditions, text


def random_action_property(scope: Scope, variables: list[str]) -> Term:
    body, subscript = mostly_true(scope), random_subscript(scope, variables)
    if scope.chance(0.3):
        body = either(body, by_anyone(scope, scope.random.choice(scope.actions)))
    return either(body, unchanged(subscript)).spelt(f"[][{body.text}]_<<{', '.join(subscript)}>>")


def random_temporal(scope: Scope) -> Temporal:
    p, q = (closed(scope, lambda inner: predicate(inner, 1)) for _ in range(2))
    return scope.random.choice([
        Temporal(f"<>{p.text}", TRUE, negation(p), TRUE, starts_at_once=True),
        Temporal(f"[]<>{p.text}", TRUE, negation(p), TRUE),
        Temporal(f"<>[]{p.text}", TRUE, TRUE, negation(p)),
        Temporal(f"{p.text} ~> {q.text}", p, negation(q), TRUE)])


def with_operators(scope: Scope) -> Scope:
    for _ in range(scope.random.randrange(3)):
        bound, inner = scope.bind(PROCESS)
        sort = scope.random.choice([BOOLEAN, sort_at_hand(scope)])
        helper = scope.define("Helper", sort, bound, expression(inner, sort, 2))
        scope = replace(scope, operators=(*scope.operators, helper))
    return scope


def random_spec(random: Random) -> Spec:
    sorts = {variable: random_sort(random, random.choice([0, 1, 1, 2, 2, 3]))
             for variable in "xyz"[:random.randint(2, 3)]}
    if random.random() < 0.06:
        sorts["wide"] = WIDER_THAN_A_WORD
    names = ["clock", *sorts]
    variables = [Known(name(variable), sort) for variable, sort in sorts.items()]
    scope = Scope(random, random.random() < 0.25, (*variables, *variables, PHASE))
    derived = random_derived(scope)
    seen = Known(derived.spelt("derived"), Integer(4))
    scope = with_operators(replace(scope, known=(*scope.known, seen)))
    steps = [random_action(scope, variables)]
    for _ in range(random.randint(1, 3)):
        enablable = tuple(steps[:scope.chance(0.2)])
        steps.append(random_action(replace(scope, actions=enablable), variables))
    scope = replace(scope, actions=tuple(steps))
    on_steps = after(scope, [*variables, PHASE, seen])
    is_live = not scope.is_symmetric and scope.chance(0.5)
    return Spec(
        {"clock": SMALL, **sorts}, derived, scope.definitions, random_init(scope, sorts),
        reduce(either, [by_anyone(scope, step) for step in steps]),
        *random_fairness(scope, steps if is_live else [], names),
        constraint=mostly_true(scope) if scope.chance(0.25) else None,
        action_constraint=mostly_true(on_steps) if scope.chance(0.2) else None,
        invariants={f"Invariant{i}": mostly_true(scope) for i in range(random.randrange(4))},
        action_properties={f"Always{i}": random_action_property(on_steps, names)
                           for i in range(random.randrange(3))},
        temporal_properties={f"Temporal{i}": random_temporal(scope) for i in range(2 * is_live)},
        is_symmetric=scope.is_symmetric, is_instance=scope.chance(0.25))
