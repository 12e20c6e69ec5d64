"""Turns a seed into a model that is small enough, and assertions about it."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from brute_force import Space, explore
from claims import Claim, Temporal, plain_claims, reaches, with_best
from expressions import any_formula, common_formula
from generator import Generator
from liveness import FAIRNESS
from refinement import compare
from rules import END, TAU, Rules
from terms import Model, TooLarge, call, term

FEWEST_STATES, MOST_STATES = 4, 120
WIDE_EVERY, LANES, MOST_IN_LANE = 100, 1100, 6
SYSTEM, VARIANT = "System()", "Variant()"
REFINES = {"T": "refines", "F": "refines <F>", "FD": "refines <FD>"}


class Case(NamedTuple):
    model: Model
    claims: list[Claim]
    fairness: list[str]  # the kinds to check it under


def fairness_for(model: Model) -> list[str]:
    return [kind for kind in FAIRNESS if model.has_fixed_processes or "process" not in kind]


def temporal_claims(random: Random, model: Model, space: Space, fairness: list[str]) -> list[Claim]:
    """Of several formulas, it keeps those on which the kinds of fairness disagree most."""
    labels = {edge.label or TAU for edges in space.edges for edge in edges} - {TAU, END}
    atoms = [term("condition", "p"), term("condition", "q"),
             *(term("happens", label) for label in sorted(labels))]

    def interest(claim: Temporal) -> int:
        if not claim.is_broken("none") or claim.is_broken("global"):
            return 0
        return 1 + (claim.is_broken(fairness[0]) != claim.is_broken(fairness[1]))

    common = [Temporal(SYSTEM, space, model, common_formula(random, atoms)) for _ in range(6)]
    claims: list[Claim] = [*sorted(common, key=interest)[-2:]]
    if "global" not in fairness:
        claims += [Temporal(SYSTEM, space, model, any_formula(random, atoms, 4)) for _ in range(2)]
    return claims


def refinement_claims(random: Random, spaces: dict[str, Space]) -> list[Claim]:
    claims = []
    for model, words in REFINES.items():
        own, spec = random.sample(list(spaces), 2)
        pairs, goals, divergent = compare(spaces[own], spaces[spec], model)
        claims.append(Claim(words, f"{own} {words} {spec}", pairs, goals, divergent,
                            is_counted=False, spec_may_fail=bool(spaces[spec].failing)))
    return claims


def state_claims(random: Random, generator: Generator, space: Space) -> list[Claim]:
    measure = term("-", generator.data.variable(), generator.data.value(()))
    somewhere, goal = (reaches(SYSTEM, space, generator.model, name) for name in ("p", "goal"))
    claims = [*plain_claims(SYSTEM, space), goal,
              with_best(somewhere, random.choice(["min", "max"]), measure)]
    if not generator.model.has_late_calls:
        return claims
    # Nothing says when two calls whose arguments are still to be read are one state.
    return [replace(claim, is_counted=False) for claim in claims if claim.kind != "deterministic"]


def small_case(random: Random) -> Case | None:
    generator = Generator(random)
    model = generator.generate()
    rules = Rules(model)
    space = explore(rules, call("System"), MOST_STATES)
    if len(space.edges) < FEWEST_STATES:
        return None
    spaces = {SYSTEM: space, VARIANT: explore(rules, call("Variant"), 3 * MOST_STATES)}
    fairness = random.sample(fairness_for(model), 2)
    claims = [*state_claims(random, generator, space), *refinement_claims(random, spaces),
              *temporal_claims(random, model, space, fairness)]
    random.shuffle(claims)  # only the first finding is saved for replay
    return Case(model, claims, fairness)


def wide_case(random: Random) -> Case | None:
    """Its levels are wide enough to be shared among workers."""
    generator = Generator(random)
    model = generator.generate()
    narrow = explore(Rules(model), call("System"), MOST_IN_LANE)
    if len(narrow.edges) < FEWEST_STATES:
        return None
    generator.widen(LANES)
    space = explore(Rules(model), call("System"), LANES * MOST_IN_LANE + 1)
    formula = common_formula(random, [term("condition", "p"), term("happens", "a")])
    claims = [*state_claims(random, generator, space), Temporal(SYSTEM, space, model, formula)]
    return Case(model, claims, [random.choice(fairness_for(model))] * 2)


def case_for(seed: int) -> Case:
    random = Random(seed)
    while True:
        with suppress(TooLarge):
            if case := (small_case if seed % WIDE_EVERY else wide_case)(random):
                return case
