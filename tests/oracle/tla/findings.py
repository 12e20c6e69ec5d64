"""Decides whether a finding of everyway's is true of the specification."""

import re
from typing import Any

from brute_force import false_action_properties, false_invariants, is_allowed
from liveness import Liveness
from sorts import from_json
from specs import DEADLOCK, Spec
from values import State

Json = dict[str, Any]


class Mismatch(Exception):
    pass


def require(truth: object, complaint: str) -> None:
    if not truth:
        raise Mismatch(complaint)


def claim_of(spec: Spec, finding: Json) -> str:
    if finding["kind"] == DEADLOCK:
        return DEADLOCK
    match = re.match(rf"the {finding['kind']} (\w+) is", finding["message"])
    if not match or match[1] not in spec.claims():
        raise Mismatch(f"an unexpected finding: {finding['message']}, at line {finding['line']}")
    return match[1]


def run_of(spec: Spec, finding: Json) -> list[State]:
    return [tuple(from_json(sort, step["state"][name]) for name, sort in spec.variables.items())
            for step in finding["trace"]]


def check_run(spec: Spec, run: list[State], may_stutter: bool, may_end_outside: bool) -> None:
    for at, state in enumerate(run):
        source = run[at - 1] if at else None
        if may_stutter and state == source:
            continue
        require(state in spec.successors(spec.next if source else spec.init, source or ()),
                f"no step leads to state {at + 1} of the trace")
        require(is_allowed(spec, source, state) or may_end_outside and at == len(run) - 1,
                f"state {at + 1} of the trace is outside the constraints")


def check_finding(spec: Spec, finding: Json) -> None:
    claim, run = claim_of(spec, finding), run_of(spec, finding)
    if claim in spec.temporal_properties:
        start = finding["loop"]["step"] - 1
        check_run(spec, [*run, run[start]], may_stutter=True, may_end_outside=False)
        is_real = Liveness(spec).is_counterexample(spec.temporal_properties[claim], run, start)
    else:
        check_run(spec, run, may_stutter=False, may_end_outside=claim != DEADLOCK)
        is_real = (not spec.successors(spec.next, run[-1]) if claim == DEADLOCK
                   else claim in false_invariants(spec, run[-1]) if claim in spec.invariants
                   else len(run) > 1 and claim in false_action_properties(spec, *run[-2:]))
    require(is_real, f"the trace is no counterexample to {claim}")
