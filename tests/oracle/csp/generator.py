"""Random models. Each defines System(), and a Variant() that differs from it a little."""

from itertools import count
from random import Random
from typing import NamedTuple

from expressions import Expressions, Locals, wrapped
from terms import SKIP, STOP, Model, Term, call, number, term

LABELS = ("a", "b", "d", "e.0", "e.1", "e.2")
SEQUENTIAL = ["[]", "[]", "[*]", "<>", ";", "interrupt", "hide", "atomic", "guard", "if", "ifa",
              "ifb", "case", "indexed"]


class Scope(NamedTuple):
    known: Locals = ()  # parameters and indices
    received: Locals = ()
    itself: str | None = None  # the definition to go back to, where that leaves nothing behind
    is_guarded: bool = False

    def names(self) -> Locals:
        return self.known + self.received


class Generator:
    def __init__(self, random: Random) -> None:
        self.random, self.serials = random, count()
        self.model = Model(random.choice([1, 2]), (random.randrange(3), random.randrange(3)))
        self.data = Expressions(random, may_fail=self.chance(0.12))
        self.has_alphabets = self.chance(0.5)
        self.model.has_late_calls = not self.has_alphabets and self.chance(0.3)
        self.signs = ["||", "||", "|||"] if self.has_alphabets else ["|||"]
        self.channels = random.choice(["", "", "c", "r", "r", "cr"])
        self.width = random.choice([1, 1, 2])
        self.kinds = random.sample(SEQUENTIAL, 4) + ["[]"] + ["group"] * self.chance(0.25)
        self.endless = self.chance(0.6)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fresh(self, stem: str) -> str:
        return f"{stem}{next(self.serials)}"

    def field(self, scope: Scope) -> Term:
        """Alphabets cannot be worked out from events that depend on variables."""
        if self.has_alphabets:
            return self.data.constant(scope.known)
        return self.data.value(scope.names())

    def event(self, scope: Scope) -> Term:
        name = self.random.choice(["a", "a", "b", "b", "d", "e", "e", "tau"])
        program = self.data.program(scope.names()) if self.chance(0.35) else ()
        return term("event", name, (self.field(scope),) if name == "e" else (), program)

    def action(self, scope: Scope) -> tuple[Term, Scope]:
        if not self.channels or self.chance(0.55):
            return self.event(scope), scope
        channel = self.random.choice(self.channels)
        if self.chance(0.5):
            fields = tuple(self.data.value(scope.names()) for _ in range(self.width))
            return term("send", channel, fields), scope
        pattern = tuple(term("binder", self.fresh("v")) if self.chance(0.75)
                        else self.data.constant(scope.names()) for _ in range(self.width))
        bound = tuple(field.parts[0] for field in pattern if field.kind == "binder")
        guard = self.data.condition(bound) if self.chance(0.3) else None
        return term("receive", channel, pattern, guard), \
            scope._replace(received=scope.received + bound)

    def call_of(self, name: str, scope: Scope) -> Term:
        names = scope.known if self.has_alphabets else scope.names()
        argument = self.data.value if self.model.has_late_calls else self.data.constant
        return call(name, *(argument(names) for _ in self.model.definitions[name][0]))

    def leaf(self, scope: Scope) -> Term:
        if scope.itself and (self.endless or self.chance(0.6)):
            back = self.call_of(scope.itself, scope)
            return back if scope.is_guarded else term("prefix", self.event(scope), back)
        return STOP if self.chance(0.15) else SKIP

    def hidden(self, body: Term) -> Term:
        labels = self.random.sample(LABELS, self.random.randint(1, 4))
        return term("hide", body, tuple(sorted(labels)))

    def indexed(self, sign: str, scope: Scope, depth: int) -> Term:
        name = self.fresh("i")
        body = self.process(scope._replace(known=(*scope.known, name)), depth)
        return term("indexed", sign, name, self.random.choice([2, 2, 3]), body)

    def conditional(self, kind: str, scope: Scope, depth: int) -> Term:
        test, then = self.data.condition(scope.names()), self.process(scope, depth)
        if kind == "if" and self.data.may_fail:
            test = term("==", self.data.risky_value(scope.names()), number(1))
        if kind in ("guard", "ifb"):
            return term(kind, test, then)
        otherwise = [self.process(scope, depth)] if self.endless or self.chance(0.7) else []
        if kind != "case":
            return term(kind, test, then, *otherwise)
        second = self.data.condition(scope.names()), self.process(scope, 0)
        return term("case", ((test, then), second), otherwise[0] if otherwise else None)

    def compound(self, kind: str, scope: Scope, depth: int) -> Term:
        inner, unguarded = scope._replace(itself=None), scope._replace(is_guarded=False)
        match kind:
            case "[]" | "<>":
                return term(kind, self.process(scope, depth), self.process(scope, depth))
            case "[*]":
                return term(kind, self.process(unguarded, depth), self.process(unguarded, depth))
            case "interrupt":
                return term(kind, self.process(inner, depth), self.process(unguarded, depth))
            case "indexed":
                return self.indexed(self.random.choice(["[]", "[*]", "<>"]), unguarded, depth)
            case ";":
                first = self.process(inner, depth)
            case "hide":
                first = self.hidden(self.process(inner, depth))
            case "atomic":
                first = term(kind, self.process(inner, depth))
            case "group":
                self.model.has_fixed_processes = False
                sign = self.random.choice(self.signs)
                first = self.indexed(sign, inner, 1) if self.chance(0.3) \
                    else term(sign, self.process(inner, depth), self.process(inner, 1))
            case _:
                return self.conditional(kind, scope, depth)
        if kind != ";" and not scope.itself and self.chance(0.5):
            return first
        return term(";", first, self.process(scope._replace(is_guarded=True), depth - 1))

    def process(self, scope: Scope, depth: int) -> Term:
        if depth <= 0:
            return self.leaf(scope)
        if depth > 1 and self.chance(0.65):
            return self.compound(self.random.choice(self.kinds), scope, depth - 1)
        action, scope = self.action(scope)
        return term("prefix", action, self.process(scope._replace(is_guarded=True), depth - 1))

    def define(self, name: str, body: Term, *parameters: str) -> Term:
        self.model.definitions[name] = parameters, body
        return call(name)

    def recursive(self, depth: int) -> str:
        name, parameters = self.fresh("P"), ("n",) * self.chance(0.4)
        self.define(name, STOP, *parameters)
        self.define(name, self.process(Scope(parameters, itself=name), depth), *parameters)
        if self.has_alphabets and not parameters and self.chance(0.1):
            self.model.alphabets[name] = LABELS
        return name

    def growing(self, worker: Term) -> Term:
        """Starts two workers, counting them in a variable or in a parameter."""
        self.model.has_fixed_processes = False
        name, by_variable = self.fresh("Grow"), self.has_alphabets or self.chance(0.5)
        counter = term("global", "spawned") if by_variable else term("local", "n")
        more = wrapped(term("+", counter, number(1)))
        event = term("event", "d", (), (term("assign", "spawned", more),) * by_variable)
        again = call(name) if by_variable else call(name, more)
        grow = term("prefix", event, term("|||", worker, again))
        self.define(name, term("ifa", term("<", counter, number(2)), grow, SKIP),
                    *["n"] * (not by_variable))
        return call(name) if by_variable else call(name, number(0))

    def member(self, depth: int) -> Term:
        roll = self.random.random()
        name = self.recursive(2 if roll < 0.25 else depth)
        if roll < 0.1:
            index = self.fresh("i")
            return term("indexed", self.random.choice(self.signs), index, 2,
                        self.call_of(name, Scope((index,))))
        member = self.call_of(name, Scope())
        if roll < 0.2:
            self.model.has_fixed_processes = False
            return term("copies", self.random.choice([2, 2, 3]), member)
        if roll < 0.25:
            return self.growing(member)
        return self.hidden(member) if roll < 0.32 else member

    def composed(self, members: list[Term]) -> Term:
        if len(members) == 3 and self.chance(0.5):
            members = [members[0], self.composed(members[1:])]
        whole = term(self.random.choice(self.signs), *members) if members[1:] else members[0]
        return self.hidden(whole) if self.chance(0.2) else whole

    def widen(self, lanes: int) -> None:
        """System() first picks one of many lanes, and is then as before in each."""
        self.model.has_fixed_processes = False
        pick = term("event", "tau", (), (term("assign", "lane", term("local", "i")),))
        narrow = self.define("Narrow", self.model.definitions["System"][1])
        self.define("System", term("indexed", "[]", "i", lanes, term("prefix", pick, narrow)))

    def generate(self) -> Model:
        size = self.random.choice([1, 2, 2, 2, 3])
        members = [self.member(self.random.randint(2, 4 if size < 3 else 3) + (size == 1))
                   for _ in range(size)]
        whole = self.composed(members)
        if self.chance(0.1):
            self.model.has_fixed_processes = False
            whole = term("prefix", self.event(Scope()), whole)
        system = self.define("System", whole)
        other = self.call_of(self.recursive(2), Scope())
        self.define("Variant", self.random.choice([
            term("<>", system, other), term("[]", system, other), term("[*]", system, other),
            term("interrupt", system, other), self.hidden(system), self.composed(members[::-1]),
            term("<>", system, STOP), term(";", system, SKIP)]))
        for name in ("p", "q"):
            self.model.conditions[name] = self.data.condition(())
        self.model.conditions["goal"] = term("&&", self.data.condition(()), self.data.condition(()))
        return self.model
