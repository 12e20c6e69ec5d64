"""What the twin expects of each kind of assertion."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from brute_force import Space
from data import value_of
from liveness import Liveness
from printing import expression_text
from terms import Model, Term, term
from traces import Json, Trace, require


@dataclass
class Claim:
    """It is settled by finding a run, or by there being none."""

    kind: str
    text: str
    space: Space
    goals: list[set[int]] = field(default_factory=list)  # where such a run ends, by kind of fault
    divergent: set[int] = field(default_factory=set)
    is_counted: bool = True  # its search stores the states of the process, and nothing else
    spec_may_fail: bool = False  # of a refinement, which a trace of the other side cannot show

    def must_find(self, fairness: str) -> bool:
        return any(self.goals) or bool(self.divergent)

    def may_find(self, fairness: str) -> bool:
        return self.must_find(fairness)

    def check_run(self, trace: Trace, fairness: str) -> None:
        if trace.loop:
            require(self.divergent and trace.diverges(), "the loop is no divergence")
            return
        ends = trace.ends()
        reached = [goal for goal in self.goals if goal & ends]
        require(reached, "the trace does not end where it should")
        self.check_length(trace, reached)

    def check_length(self, trace: Trace, goals: Sequence[set[int]]) -> None:
        shortest = [min(self.space.depths[state] for state in goal) for goal in goals if goal]
        require(self.space.failing or not shortest or trace.length <= max(shortest),
                f"the trace has {trace.length} steps, not {shortest}")

    def check_count(self, states: int) -> None:
        """The bounds meet unless two different terms behave alike, or ended ones are left out."""
        spare = self.space.ended if self.kind == "deadlockfree" else set()
        fewest = len({each for state, each in enumerate(self.space.classes) if state not in spare})
        most = len(self.space.edges)
        require(fewest <= states <= most, f"it has {states} states, not {fewest} to {most}")

    def check(self, answer: Json, loop: Json | None, fairness: str) -> None:
        if answer["valid"] is None:
            require(self.spec_may_fail
                    or Trace(self.space, answer["trace"], None).ends() & self.space.failing,
                    "nothing fails at the end of the trace")
        elif answer["valid"] == self.kind.startswith("reaches"):
            require(self.space.failing or self.may_find(fairness), "the twin finds no such run")
            self.check_run(Trace(self.space, answer["trace"], loop), fairness)
        else:
            require(not self.must_find(fairness), "the twin finds a run that settles it")
            if self.is_counted:
                require(not self.space.failing, "a failing step goes unnoticed")
                self.check_count(answer["stats"]["states"])


class Determinism(Claim):
    """Whether two targets that behave alike are one state is left to the checker."""

    def __init__(self, name: str, space: Space) -> None:
        super().__init__("deterministic", f"{name} deterministic", space)
        self.goals = [self.forks(space.classes)]
        self.possible = self.forks(range(len(space.edges)))

    def forks(self, identity: Sequence[int]) -> set[int]:
        space = self.space
        return space.where(lambda state: len(space.offers(state)) < len(
            {(edge.label, identity[edge.target]) for edge in space.edges[state]}))

    def may_find(self, fairness: str) -> bool:
        return bool(self.possible)

    def check_run(self, trace: Trace, fairness: str) -> None:
        require(trace.ends() & self.possible, "no event has two targets at the end of the trace")
        self.check_length(trace, self.goals)


class Temporal(Claim):
    def __init__(self, name: str, space: Space, model: Model, formula: Term) -> None:
        super().__init__("|=", f"{name} |= {expression_text(formula)}", space, is_counted=False)
        self.model, self.formula = model, formula
        self.under = cache(lambda fairness: Liveness(model, space, formula, fairness))
        self.is_broken = cache(lambda fairness: self.under(fairness).is_broken())

    def must_find(self, fairness: str) -> bool:
        return not self.space.failing and self.is_broken(fairness)

    def check_run(self, trace: Trace, fairness: str) -> None:
        trace.ends()
        if not trace.loop:
            opposite = Liveness(self.model, self.space, term("not", self.formula), "none")
            require(not opposite.is_broken(trace.route), "the formula may yet hold after the trace")
            return
        require(self.under("none").is_broken(trace.route), "the trace does not break the formula")
        require(self.under(fairness).is_broken(trace.route), "the trace is not fair")


def plain_claims(name: str, space: Space) -> list[Claim]:
    return [Claim("deadlockfree", f"{name} deadlockfree", space, [space.stuck - space.ended]),
            Claim("nonterminating", f"{name} nonterminating", space, [space.stuck]),
            Claim("divergencefree", f"{name} divergencefree", space, divergent=space.divergent),
            Determinism(name, space)]


def reaches(name: str, space: Space, model: Model, condition: str) -> Claim:
    goal = space.where(lambda state: value_of(model.conditions[condition], space.stores[state]))
    return Claim("reaches", f"{name} reaches {condition}", space, [goal])


def with_best(claim: Claim, aim: str, measure: Term) -> Claim:
    values = {state: value_of(measure, claim.space.stores[state]) for state in claim.goals[0]}
    best = (min if aim == "min" else max)(values.values(), default=0)
    return Claim("reaches with", f"{claim.text} with {aim}({expression_text(measure)})",
                 claim.space, [{state for state, value in values.items() if value == best}])
