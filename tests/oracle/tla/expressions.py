"""Random expressions of a given sort. None of them can fail, or leave its sort."""

import operator
from collections.abc import Callable
from dataclasses import replace
from math import factorial

from scope import Known, Scope
from sorts import (
    BOOLEAN,
    KEYS,
    LONGEST_SEQUENCE,
    PROCESS,
    SMALL,
    STRING,
    Atom,
    Integer,
    Map,
    Record,
    SequenceOf,
    SetOf,
    Sort,
    contains,
    parts_of,
    size_of,
    universe,
)
from terms import (
    Term,
    binder,
    both,
    case,
    changed,
    conditional,
    constant,
    either,
    enabled,
    exists,
    for_all,
    implication,
    negation,
    number,
    operation,
    primed,
)
from values import Function, Value, items_of, sequence

LIBRARY = r"""
Apply(F(_), argument) == F(argument)
RECURSIVE Sum(_)
Sum(S) == IF S = {} THEN 0 ELSE LET m == CHOOSE k \in S : TRUE IN m + Sum(S \ {m})
factorial[k \in 0..5] == IF k = 0 THEN 1 ELSE k * factorial[k - 1]
"""

Table = list[tuple[str, Callable[..., Value]]]
ARITHMETIC: Table = [("($ + $)", operator.add), ("($ - $)", operator.sub),
                     ("($ * $ + 1)", lambda a, b: a * b + 1),
                     (r"(($ - $) \div 2)", lambda a, b: (a - b) // 2)]
EQUALITIES: Table = [("($ = $)", operator.eq), ("($ # $)", operator.ne)]
ORDERS: Table = [("($ < $)", operator.lt), ("($ >= $)", operator.ge)]
SET_OPERATORS: Table = [(r"($ \cup $)", operator.or_), (r"($ \cap $)", operator.and_),
                        (r"($ \ $)", operator.sub)]


def expression(scope: Scope, sort: Sort, depth: int) -> Term:
    if depth <= 0 or scope.chance(0.15):
        return leaf(scope, sort)
    return general(scope, sort, depth - 1) if scope.chance(0.25) else built(scope, sort, depth - 1)


def predicate(scope: Scope, depth: int) -> Term:
    return built(scope, BOOLEAN, depth)


def leaf(scope: Scope, sort: Sort) -> Term:
    if scope.assigned and scope.chance(0.3):
        return primed(expression(scope.next_state(), sort, scope.random.randrange(2)))
    sources = [each for each in scope.known if contains(each.sort, sort)]
    if not sources or scope.chance(0.2):
        return literal(scope, sort)
    source = scope.random.choice(sources)
    # Keys that came from the source again could nest without end.
    others = tuple(each for each in scope.known if each != source)
    term = selection(replace(scope, known=others), source, sort)
    # TLC looks through a lazy function or argument, and branches on what it finds there.
    is_lazy = sort == BOOLEAN and source.is_bound
    return operation("($ = TRUE)", bool, term) if is_lazy else term


def literal(scope: Scope, sort: Sort) -> Term:
    match sort:
        case Integer(size):
            return number(scope.random.randrange(size))
        case Atom(_, members):
            bound = [each.term for each in scope.known if each.sort == sort and each.is_rigid]
            if sort == PROCESS and scope.is_symmetric:
                return scope.random.choice(bound)
            value = scope.random.choice(members)
            text = f'"{value}"' if sort == STRING else str(value)
            return constant(text.upper() if sort == BOOLEAN else text, value)
        case SetOf(item):
            items = [literal(scope, item) for _ in range(scope.random.randrange(3))]
            return operation("{" + ", ".join("$" * len(items)) + "}",
                             lambda *values: frozenset(values), *items)
        case SequenceOf(item):
            items = [literal(scope, item) for _ in range(scope.random.randrange(3))]
            return operation(f"<<{', '.join('$' * len(items))}>>",
                             lambda *values: sequence(values), *items)
        case Record(left, right):
            return record(scope, literal(scope, left), literal(scope, right))
        case Map(key, item, is_partial):
            keys = literal(scope, SetOf(key)) if is_partial else universe(key)
            bound_key, inner = scope.bind(key)
            return binder(r"[$ \in $ |-> $]", Function, bound_key, keys, literal(inner, item))


def record(scope: Scope, left: Term, right: Term) -> Term:
    if scope.chance(0.3):
        return operation("[left |-> $, right |-> $, extra |-> 0]",
                         lambda a, b: Function(left=a, right=b, extra=0), left, right)
    return operation("[left |-> $, right |-> $]", lambda a, b: Function(left=a, right=b),
                     left, right)


def selector(scope: Scope, whole: Sort, part: Sort) -> tuple[str, Term]:
    """The text and the key of a way from one sort to a part of it."""
    if isinstance(whole, Record):
        field = scope.random.choice([field for field, sort in zip(("left", "right"),
                                                                  parts_of(whole)) if sort == part])
        return f".{field}", constant(f'"{field}"', field)
    make = literal if scope.chance(0.55) else leaf
    if isinstance(whole, Map):
        key = make(scope.with_at(None), whole.key)
    else:
        key = operation("($ + 1)", lambda index: index + 1, make(scope.with_at(None), SMALL))
    return f"[{key.text}]", key


def selection(scope: Scope, source: Known, sort: Sort) -> Term:
    if source.sort == sort:
        return source.term
    part = scope.random.choice([each for each in parts_of(source.sort) if contains(each, sort)])
    text, key = selector(scope, source.sort, part)
    inner = operation("$[$]", operator.getitem, source.term, key).spelt(source.term.text + text)
    term = selection(scope, Known(inner, part), sort)
    if isinstance(source.sort, Record) or isinstance(source.sort, Map) \
            and not source.sort.is_partial:
        return term
    is_there = operation(r"($ \in DOMAIN $)", lambda k, f: k in f, key, source.term)
    return conditional(is_there, term, literal(scope, sort))


def sort_at_hand(scope: Scope) -> Sort:
    sort = scope.random.choice(scope.known).sort
    while parts_of(sort) and scope.chance(0.75):
        sort = scope.random.choice(parts_of(sort))
    return sort


def domain(scope: Scope, depth: int) -> tuple[Sort, Term]:
    """A small set to quantify over, and the sort of its members."""
    sort = sort_at_hand(scope)
    if isinstance(sort, SetOf):
        return sort.item, expression(scope, sort, depth)
    if isinstance(sort, Map) and size_of(sort.key) < 9:
        return sort.key, operation("(DOMAIN $)", frozenset, leaf(scope, sort))
    if size_of(sort) > 9:
        sort = scope.random.choice(KEYS)
    return sort, universe(sort) if scope.chance(0.6) else expression(scope, SetOf(sort), depth)


def abstraction(scope: Scope, make_body: Callable[[Scope], Term]) -> Term:
    sort = sort_at_hand(scope)
    # Whether TLC branches on a boolean argument depends on what it has cached.
    sort = SMALL if sort == BOOLEAN else sort
    return scope.abstract(sort, expression(scope.with_at(None), sort, 1), make_body)


def general(scope: Scope, sort: Sort, depth: int) -> Term:
    """The forms that can have any sort."""
    def arm(inner: Scope = scope) -> Term:
        return expression(inner, sort, depth)

    operators = [each for each in scope.operators if each.sort == sort]
    if operators and scope.chance(0.5):
        return scope.random.choice(operators).call(leaf(scope, PROCESS))
    return scope.one_of(
        lambda: conditional(predicate(scope, 0), arm(), arm()),
        lambda: case([(predicate(scope, 0), arm()) for _ in range(2)], arm()),
        lambda: abstraction(scope, arm))


def built(scope: Scope, sort: Sort, depth: int) -> Term:
    """The forms that are special to a sort."""
    if parts_of(sort) and scope.chance(0.5):
        return update(scope, leaf(scope, sort), sort, depth)
    match sort:
        case Integer(size):
            return operation(f"($ % {size})", lambda n: n % size, integer(scope, sort, depth))
        case SetOf(item):
            return set_of(scope, item, depth)
        case SequenceOf(item):
            return sequence_of(scope, leaf(scope, sort), item, depth)
        case Record(left, right):
            return record(scope, expression(scope, left, depth), expression(scope, right, depth))
        case Map():
            return map_of(scope, leaf(scope, sort), sort, depth)
    if sort == BOOLEAN:
        return connective(scope, depth - 1) if depth and scope.chance(0.7) else comparison(scope)
    if sort == PROCESS and not scope.is_symmetric:
        return choice(scope, sort, depth)
    return leaf(scope, sort)


def update(scope: Scope, old: Term, sort: Sort, depth: int) -> Term:
    path: list[tuple[str, Term]] = []
    part = sort
    while not path or parts_of(part) and scope.chance(0.7):
        whole, part = part, scope.random.choice(parts_of(part))
        path.append(selector(scope, whole, part))
    term = changed(old, path, expression(scope.with_at(part), part, depth + scope.chance(0.5)))
    if not scope.chance(0.25):
        return term
    outer = update(scope, term, sort, -1)
    if scope.chance(0.5):
        return outer
    return outer.spelt(outer.text.replace(f"[{term.text} EXCEPT", term.text[:-1] + ",", 1))


def choice(scope: Scope, sort: Sort, depth: int) -> Term:
    """Only for sorts that Python and TLC order alike."""
    members = operation(r"($ \cup {$})", lambda s, m: s | {m},
                        expression(scope, SetOf(sort), depth), leaf(scope, sort))
    bound, inner = scope.bind(sort)
    test = predicate(inner, 0)
    chosen = binder(r"(CHOOSE $ \in $ : $)", lambda table: min(filter(table.get, table)),
                    bound, members, test)
    return conditional(exists(bound, members, test), chosen, literal(scope, sort))


def integer(scope: Scope, sort: Integer, depth: int) -> Term:
    """Of any size."""
    other = sort_at_hand(scope)
    if isinstance(other, SetOf | SequenceOf):
        template = "Cardinality($)" if isinstance(other, SetOf) else "Len($)"
        return operation(template, len, expression(scope, other, depth))
    if scope.chance(0.75):
        return operation(*scope.random.choice(ARITHMETIC), expression(scope, sort, depth),
                         expression(scope, other if isinstance(other, Integer) else SMALL, depth))
    return scope.one_of(
        lambda: operation("Sum($)", sum, expression(scope, SetOf(SMALL), depth)),
        lambda: operation("factorial[$ + 1]", lambda n: factorial(n + 1), leaf(scope, SMALL)),
        lambda: choice(scope, SMALL, depth))


def set_of(scope: Scope, item: Sort, depth: int) -> Term:
    def filtered() -> Term:
        bound, inner = scope.bind(item)
        members = universe(item) if size_of(item) < 6 and scope.chance(0.5) else old
        return binder(r"{$ \in $ : $}", lambda table: frozenset(filter(table.get, table)),
                      bound, members, predicate(inner, depth))

    def mapped() -> Term:
        sort, members = domain(scope, 0)
        bound, inner = scope.bind(sort)
        body = expression(inner, item, depth)
        term = binder("$$$", lambda table: frozenset(table.values()), bound, members, body)
        return term.spelt(f"{{({body.text}) : {bound} \\in {members.text}}}")

    def combined() -> Term:
        single = operation("{$}", lambda m: frozenset([m]), expression(scope, item, depth))
        other = single if scope.chance(0.7) else expression(scope, SetOf(item), depth)
        return operation(*scope.random.choice(SET_OPERATORS), old, other)

    old = leaf(scope, SetOf(item))
    return scope.one_of(filtered, mapped, combined, combined)


def sequence_of(scope: Scope, old: Term, item: Sort, depth: int) -> Term:
    def is_shorter(length: int) -> Term:
        return operation(f"(Len($) < {length})", lambda s: len(s) < length, old)

    new = expression(scope, item, depth)
    shorter = conditional(is_shorter(1), old, scope.one_of(
        lambda: operation("Tail($)", lambda s: sequence(items_of(s)[1:]), old),
        lambda: operation("SubSeq($, 1, 1)", lambda s: sequence([s[1]]), old)))
    longer = scope.one_of(
        lambda: operation("Append($, $)", lambda s, m: sequence([*items_of(s), m]), old, new),
        lambda: operation(r"(<<$>> \o $)", lambda m, s: sequence([m, *items_of(s)]), new, old))
    most = scope.random.randint(1, LONGEST_SEQUENCE)
    return conditional(is_shorter(most), longer, shorter if scope.chance(0.6) else old)


def map_of(scope: Scope, old: Term, sort: Map, depth: int) -> Term:
    if sort.is_partial and scope.chance(0.6):
        return operation("(($ :> $) @@ $)", lambda k, v, f: Function({**f, k: v}),
                         leaf(scope, sort.key), expression(scope, sort.item, depth), old)
    keys = expression(scope, SetOf(sort.key), 1) if sort.is_partial else universe(sort.key)
    bound, inner = scope.bind(sort.key)
    return binder(r"[$ \in $ |-> $]", Function, bound, keys, expression(inner, sort.item, depth))


def comparison(scope: Scope) -> Term:
    if scope.actions and scope.chance(0.2):
        return enabled(scope.random.choice(scope.actions).call(literal(scope, PROCESS)))
    sort = sort_at_hand(scope)
    left = leaf(scope, sort)
    if sort == BOOLEAN and scope.chance(0.7):
        return left
    if isinstance(sort, SetOf) and scope.chance(0.7):
        if scope.chance(0.4):
            return operation(r"($ \subseteq $)", operator.le, left, leaf(scope, sort))
        return operation(r"($ \in $)", lambda m, s: m in s, leaf(scope, sort.item), left)
    if size_of(sort) < 100 and scope.chance(0.1):
        members = universe(sort) if scope.chance(0.5) else leaf(scope, SetOf(sort))
        return operation(r"($ \in $)", lambda m, s: m in s, left, members)
    right = leaf(scope, sort)
    if parts_of(sort) and scope.chance(0.4):
        right = update(scope, right, sort, -1)
    return operation(*scope.random.choice(EQUALITIES + ORDERS * isinstance(sort, Integer)),
                     left, literal(scope, sort) if right.text == left.text else right)


def connective(scope: Scope, depth: int) -> Term:
    def quantified() -> Term:
        sort, members = domain(scope, 0)
        bound, inner = scope.bind(sort)
        return scope.random.choice([exists, for_all])(bound, members, predicate(inner, depth))

    def joined() -> Term:
        join = scope.random.choice([both, either, either, implication])
        return join(predicate(scope, depth), predicate(scope, depth))

    return scope.one_of(quantified, joined, joined, lambda: negation(predicate(scope, depth)),
                        lambda: general(scope, BOOLEAN, depth + 1))
