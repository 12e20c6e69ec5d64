"""A whole specification, and the files that say it in TLA+."""

from dataclasses import dataclass

import actions
import expressions
from sorts import Sort
from terms import VARIABLES, Env, Term
from values import PROCESSES, State

DEADLOCK = "deadlock"


@dataclass(frozen=True)
class Fairness:
    is_strong: bool
    action: Term
    subscript: list[str]


@dataclass(frozen=True)
class Temporal:
    """Violated by a run that has a `start` state, which may have to be its first, from which on
    every state is a `stay` state and infinitely many are `recur` states."""
    text: str
    start: Term
    stay: Term
    recur: Term
    starts_at_once: bool = False


@dataclass
class Spec:
    """`init` assigns primed names, as an action does, but its text has no primes."""
    variables: dict[str, Sort]
    derived: Term
    definitions: list[str]
    init: Term
    next: Term
    fairness: list[Fairness]
    fairness_text: str
    constraint: Term | None
    action_constraint: Term | None
    invariants: dict[str, Term]
    action_properties: dict[str, Term]
    temporal_properties: dict[str, Temporal]
    is_symmetric: bool
    is_instance: bool
    laps: int = 1

    def claims(self) -> list[str]:
        return [*self.invariants, *self.action_properties, *self.temporal_properties, DEADLOCK]

    def env(self, state: State = (), successor: State = ()) -> Env:
        primes = {variable: variable + "'" for variable in self.variables}
        env: Env = {VARIABLES: primes, "Laps": self.laps}
        env.update(zip(primes, state))
        env.update(zip(primes.values(), successor))
        return env

    def successors(self, action: Term, state: State) -> list[State]:
        env = self.env(state)
        primes = env[VARIABLES].values()
        return [tuple(map(step.__getitem__, primes)) for step in action.steps(env)]


def formulas_of(spec: Spec) -> dict[str, str]:
    terms = {"Constraint": spec.constraint, "ActionConstraint": spec.action_constraint,
             **spec.invariants, **spec.action_properties}
    return {"Spec": f"Init /\\ [][Next]_vars{spec.fairness_text}",
            **{title: term.text for title, term in terms.items() if term},
            **{title: claim.text for title, claim in spec.temporal_properties.items()}}


def module(title: str, constants: str, variables: str, lines: list[str]) -> str:
    return "\n".join([f"---- MODULE {title} ----", "EXTENDS Integers, Sequences, FiniteSets, TLC",
                      f"CONSTANTS P, {', '.join(PROCESSES)}, {constants}",
                      f"VARIABLES {variables}", *lines, "====", ""])


def modules_of(spec: Spec) -> dict[str, str]:
    """The texts by file name. Main.tla is the one to check."""
    variables, formulas = ", ".join(spec.variables), formulas_of(spec)
    symmetry = "Symmetry == Permutations(P)"
    body = [expressions.LIBRARY.strip(), actions.LIBRARY.strip(), f"vars == <<{variables}>>",
            *spec.definitions, f"Init == {spec.init.text}", f"Next == {spec.next.text}",
            *(f"{title} == {text}" for title, text in formulas.items())]
    if not spec.is_instance:
        lines = [f"derived == {spec.derived.text}", *body, symmetry]
        return {"Main.tla": module("Main", "Laps", variables, lines)}
    lines = [f"I == INSTANCE Inner WITH Laps <- Extra + 1, derived <- {spec.derived.text}",
             *(f"{title} == I!{title}" for title in formulas), symmetry]
    return {"Main.tla": module("Main", "Extra", variables, lines),
            "Inner.tla": module("Inner", "Laps", f"derived, {variables}", body)}


def configuration_of(spec: Spec, claims: list[str]) -> str:
    lines = ["SPECIFICATION Spec", f"CONSTANT P = {{{', '.join(PROCESSES)}}}",
             *(f"CONSTANT {process} = {process}" for process in PROCESSES),
             f"CONSTANT Extra = {spec.laps - 1}" if spec.is_instance
             else f"CONSTANT Laps = {spec.laps}",
             "CONSTRAINT Constraint" if spec.constraint else "",
             "ACTION_CONSTRAINT ActionConstraint" if spec.action_constraint else "",
             "SYMMETRY Symmetry" if spec.is_symmetric else "",
             "" if DEADLOCK in claims else "CHECK_DEADLOCK FALSE",
             *(f"{'INVARIANT' if claim in spec.invariants else 'PROPERTY'} {claim}"
               for claim in claims if claim != DEADLOCK)]
    return "".join(line + "\n" for line in lines if line)
