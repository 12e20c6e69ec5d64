"""What a random term may mention, and the ways to give it a new name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from sorts import Sort
from terms import Term, let, name


@dataclass(frozen=True)
class Known:
    """Something that can be read. A rigid one has the same value when primed."""
    term: Term
    sort: Sort
    is_bound: bool = False
    is_rigid: bool = False


@dataclass(frozen=True)
class Operator:
    """A definition with one parameter, which is a process."""
    title: str
    parameter: str
    body: Term
    sort: Sort

    def call(self, argument: Term) -> Term:
        return let(self.parameter, argument, self.body).spelt(f"{self.title}({argument.text})")


@dataclass(frozen=True)
class Scope:
    """A symmetric one never tells processes apart, and needs a bound one to make terms."""
    random: Random
    is_symmetric: bool
    known: tuple[Known, ...] = ()
    assigned: tuple[Known, ...] = ()
    operators: tuple[Operator, ...] = ()
    actions: tuple[Operator, ...] = ()
    definitions: list[str] = field(default_factory=list)
    serials: Iterator[int] = field(default_factory=count)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def one_of(self, *makers: Callable[[], Term]) -> Term:
        return self.random.choice(makers)()

    def fresh(self, stem: str) -> str:
        return f"{stem}{next(self.serials)}"

    def bind(self, sort: Sort, is_rigid: bool = True) -> tuple[str, "Scope"]:
        bound = self.fresh("n")
        return bound, replace(self, known=(*self.known, Known(name(bound), sort, True, is_rigid)))

    def with_at(self, sort: Sort | None) -> "Scope":
        """Sets the sort of EXCEPT's `@`, or hides it."""
        known = tuple(each for each in self.known if each.term.text != "@")
        return replace(self, known=(*known, Known(name("@"), sort, True)) if sort else known)

    def next_state(self) -> "Scope":
        """For what stands under a prime."""
        rigid = tuple(each for each in self.known if each.is_rigid)
        return replace(self, known=self.assigned + rigid, assigned=(), operators=(), actions=())

    def define(self, stem: str, sort: Sort, parameter: str, body: Term) -> Operator:
        title = self.fresh(stem)
        self.definitions.append(f"{title}({parameter}) == {body.text}")
        return Operator(title, parameter, body, sort)

    def abstract(self, sort: Sort, argument: Term, make_body: Callable[["Scope"], Term]) -> Term:
        """Passes the argument to a body, through a LET or an operator."""
        bound, inner = self.with_at(None).bind(sort, is_rigid=False)
        body = make_body(inner)
        term, title = let(bound, argument, body), self.fresh("Op")
        if self.chance(0.3):
            return term
        if self.chance(0.25):
            return term.spelt(f"(LET {title}({bound}) == {body.text} IN {title}({argument.text}))")
        if self.chance(0.25):
            return term.spelt(f"Apply(LAMBDA {bound} : {body.text}, {argument.text})")
        outer = "".join(f"{each.term.text}, " for each in inner.known[:-1] if each.is_bound)
        self.definitions.append(f"{title}({outer}{bound}) == {body.text}")
        return term.spelt(f"{title}({outer}{argument.text})")
