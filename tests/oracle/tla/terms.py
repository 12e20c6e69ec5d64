"""Syntax trees that know both their TLA+ text and their meaning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from values import Function, Value

# Values by name: constants, bound names, variables, and as "x'" those that have been assigned.
# VARIABLES maps the name of each variable to its primed name.
Env = dict[str, Value]
VARIABLES = "the variables"
MOST_BRANCHES = 5000


class TooLarge(Exception):
    """The specification would take the twin too long."""


@dataclass(frozen=True)
class Term:
    text: str
    value: Callable[[Env], Value]
    branches: Callable[[Env], list[Env]] | None = None

    def steps(self, env: Env) -> list[Env]:
        """Each way in which TLC makes this true as an action, duplicates included."""
        if self.branches:
            return self.branches(env)
        return [env] if self.value(env) else []

    def spelt(self, text: str) -> "Term":
        return replace(self, text=text)


def constant(text: str, value: Value) -> Term:
    return Term(text, lambda env: value)


def number(value: int) -> Term:
    return constant(str(value), value)


def name(text: str) -> Term:
    return Term(text, lambda env: env[text])


def operation(template: str, meaning: Callable[..., Value], *operands: Term) -> Term:
    """Each `$` in the template stands for the next operand."""
    pieces = template.split("$")
    text = pieces[0] + "".join(term.text + piece for term, piece in zip(operands, pieces[1:]))
    values = [operand.value for operand in operands]
    match values:
        case [only]:
            return Term(text, lambda env: meaning(only(env)))
        case [left, right]:
            return Term(text, lambda env: meaning(left(env), right(env)))
    return Term(text, lambda env: meaning(*[value(env) for value in values]))


def binder(template: str, meaning: Callable[[Function], Value],
           bound: str, members: Term, body: Term) -> Term:
    """`meaning` gets the body's value for each member. The template has `$` for all three."""
    def value(env: Env) -> Value:
        return meaning(Function({m: body.value({**env, bound: m}) for m in members.value(env)}))

    return Term(operation(template, meaning, name(bound), members, body).text, value)


def negation(term: Term) -> Term:
    return operation("(~$)", lambda truth: not truth, term)


def continue_with(term: Term, envs: list[Env]) -> list[Env]:
    """Once every variable is assigned, a conjunct is a plain test and no longer branches."""
    found = []
    for env in envs:
        if not all(map(env.__contains__, env[VARIABLES].values())):
            found += term.steps(env)
        elif term.value(env):
            found.append(env)
        if len(found) > MOST_BRANCHES:
            raise TooLarge
    return found


def both(left: Term, right: Term) -> Term:
    return Term(f"({left.text} /\\ {right.text})",
                lambda env: left.value(env) and right.value(env),
                lambda env: continue_with(right, left.steps(env)))


def either(left: Term, right: Term) -> Term:
    return Term(f"({left.text} \\/ {right.text})",
                lambda env: left.value(env) or right.value(env),
                lambda env: left.steps(env) + right.steps(env))


def conditional(test: Term, then: Term, otherwise: Term) -> Term:
    return Term(f"(IF {test.text} THEN {then.text} ELSE {otherwise.text})",
                lambda env: (then if test.value(env) else otherwise).value(env),
                lambda env: (then if test.value(env) else otherwise).steps(env))


def implication(test: Term, then: Term) -> Term:
    return conditional(test, then, constant("TRUE", True)).spelt(f"({test.text} => {then.text})")


def case(arms: Sequence[tuple[Term, Term]], other: Term) -> Term:
    whole = other
    for test, arm in reversed(arms):
        whole = conditional(test, arm, whole)
    text = " [] ".join(f"{test.text} -> {arm.text}" for test, arm in arms)
    return whole.spelt(f"(CASE {text} [] OTHER -> {other.text})")


def exists(bound: str, members: Term, body: Term) -> Term:
    return Term(f"(\\E {bound} \\in {members.text} : {body.text})",
                lambda env: any(body.value({**env, bound: m}) for m in members.value(env)),
                lambda env: [step for member in members.value(env)
                             for step in body.steps({**env, bound: member})])


def for_all(bound: str, members: Term, body: Term) -> Term:
    """If the body assigns, order matters, so the members must then be integers."""
    def branches(env: Env) -> list[Env]:
        order = list(members.value(env))
        envs = [env]
        for member in sorted(order) if order and isinstance(order[0], int) else order:
            envs = continue_with(body, [{**each, bound: member} for each in envs])
        return envs

    return Term(f"(\\A {bound} \\in {members.text} : {body.text})",
                lambda env: all(body.value({**env, bound: m}) for m in members.value(env)),
                branches)


def let(bound: str, argument: Term, body: Term) -> Term:
    return Term(f"(LET {bound} == {argument.text} IN {body.text})",
                lambda env: body.value({**env, bound: argument.value(env)}),
                lambda env: body.steps({**env, bound: argument.value(env)}))


def changed(function: Term, path: Sequence[tuple[str, Term]], new: Term) -> Term:
    """EXCEPT. A path is the text and the key of each selector, and `new` may use `@`."""
    def change(env: Env, old: Value, depth: int) -> Value:
        if depth == len(path):
            return new.value({**env, "@": old})
        key = path[depth][1].value(env)
        return Function({**old, key: change(env, old[key], depth + 1)}) if key in old else old

    return Term(f"[{function.text} EXCEPT !{''.join(text for text, _ in path)} = {new.text}]",
                lambda env: change(env, function.value(env), 0))


def assign(target: str, new: Term) -> Term:
    def branches(env: Env) -> list[Env]:
        value = new.value(env)
        return [{**env, target: value}] if env.get(target, value) == value else []

    return Term(f"({target} = {new.text})", lambda env: env[target] == new.value(env), branches)


def pick(target: str, members: Term) -> Term:
    def branches(env: Env) -> list[Env]:
        return [{**env, target: m} for m in members.value(env) if env.get(target, m) == m]

    return Term(f"({target} \\in {members.text})",
                lambda env: env[target] in members.value(env), branches)


def unchanged(variables: Sequence[str]) -> Term:
    pairs = [(variable + "'", variable) for variable in variables]

    def branches(env: Env) -> list[Env]:
        if any(env.get(new, env[old]) != env[old] for new, old in pairs):
            return []
        return [{**env, **{new: env[old] for new, old in pairs}}]

    text = variables[0] if len(variables) == 1 else f"<<{', '.join(variables)}>>"
    return Term(f"(UNCHANGED {text})", lambda env: bool(branches(env)), branches)


def primed(term: Term) -> Term:
    return Term(f"({term.text})'", lambda env: term.value(
        {**env, **{old: env.get(new) for old, new in env[VARIABLES].items()}}))


def enabled(action: Term) -> Term:
    return Term(f"(ENABLED {action.text})", lambda env: bool(action.steps(
        {key: value for key, value in env.items() if not key.endswith("'")})))
