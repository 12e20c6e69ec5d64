"""Random expressions, programs and formulas."""

from random import Random

from terms import VALUES, Term, number, term

Locals = tuple[str, ...]


def wrapped(expression: Term, count: int = len(VALUES)) -> Term:
    return term("%", expression, number(count))


class Expressions:
    def __init__(self, random: Random, may_fail: bool) -> None:
        self.random, self.may_fail = random, may_fail
        self.variables = random.choice(["x", "x", "xy", "xm", "xym"])

    def constant(self, names: Locals) -> Term:
        """Known once the parameters are."""
        if not names or self.random.random() < 0.3:
            return number(self.random.choice(VALUES))
        local = term("local", self.random.choice(names))
        return self.random.choice([local, wrapped(term("+", local, number(1)))])

    def variable(self) -> Term:
        name = self.random.choice(self.variables)
        if name == "m":
            return term("element", wrapped(term("global", "x"), 2))
        return term("global", name)

    def value(self, names: Locals) -> Term:
        """One of VALUES."""
        mixed = term(self.random.choice("++-*"), self.variable(), self.constant(names))
        return self.random.choice([self.constant(names), self.variable(), wrapped(mixed)])

    def risky_value(self, names: Locals) -> Term:
        if not self.may_fail or self.random.random() < 0.5:
            return self.value(names)
        variable = self.variable()
        return self.random.choice([term("+", variable, number(1)), term("/", number(2), variable),
                                   term("element", variable)])

    def condition(self, names: Locals) -> Term:
        roll = self.random.random()
        if roll < 0.15:
            return term(self.random.choice(["&&", "or"]), self.condition(names),
                        term("not", self.condition(names)))
        left = term("ccount") if roll < 0.2 else self.variable()
        return term(self.random.choice(["==", "!=", "!=", "<", ">="]), left, self.constant(names))

    def statement(self, names: Locals) -> Term:
        roll, name = self.random.random(), self.random.choice(self.variables)
        if roll < 0.1:
            return term("branch", self.condition(names), self.statement(names),
                        self.statement(names))
        if roll < 0.15:
            x = term("global", "x")
            return term("while", term("<", x, self.constant(names)),
                        term("assign", "x", term("+", x, number(1))))
        if name == "m":
            return term("assign element", wrapped(self.value(names), 2), self.value(names))
        return term("assign", name, self.risky_value(names))

    def program(self, names: Locals) -> tuple[Term, ...]:
        return tuple(self.statement(names) for _ in range(self.random.choice([1, 1, 2])))


def any_formula(random: Random, atoms: list[Term], depth: int) -> Term:
    if depth == 0:
        return random.choice(atoms)
    sign = random.choice(["not", "[]", "[]", "<>", "<>", "X", "U", "R", "&&", "or", "->"])
    count = 1 if sign in ("not", "[]", "<>", "X") else 2
    return term(sign, *(any_formula(random, atoms, random.randrange(depth)) for _ in range(count)))


def common_formula(random: Random, atoms: list[Term]) -> Term:
    """Even under global fairness, its truth does not depend on which like states are merged."""
    p, q = random.choice(atoms), random.choice(atoms)
    often = term("[]", term("<>", p))
    return random.choice([
        often, often, term("<>", p), term("<>", term("[]", term("not", p))), term("U", q, p),
        term("[]", term("->", q, term("<>", p))), term("->", term("[]", term("<>", q)), often)])
