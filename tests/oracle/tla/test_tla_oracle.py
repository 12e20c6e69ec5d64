#!/usr/bin/env python3
"""Compares everyway with a brute-force twin on random TLA+ specifications.

Usage: test_tla_oracle.py EVERYWAY FIRST_SEED COUNT
EVERYWAY_OPTIONS holds further options for `everyway check`.
"""

import json
import math
import os
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from brute_force import Space, explore
from findings import Json, Mismatch, check_finding, claim_of, require, run_of
from generator import random_spec
from liveness import Liveness
from specs import Spec, configuration_of, modules_of
from terms import TooLarge

FEWEST_STATES, MOST_STATES, MOST_GENERATED = 6, 150, 1500
LARGE_EVERY, LARGE_STATES, SHARED_LEVEL = 75, 3000, 1024
SECONDS_PER_RUN = 120


def small_case(random: Random, most_states: int, most_generated: int) -> tuple[Spec, Space]:
    while True:
        spec = random_spec(random)
        with suppress(TooLarge):
            space = explore(spec, most_states, most_generated)
            if len(space.edges) >= FEWEST_STATES:
                return spec, space


def large_case(random: Random) -> tuple[Spec, Space]:
    """Its levels are wide enough to be shared among workers."""
    while True:
        spec, space = small_case(random, 24, 200)
        spec.laps = LARGE_STATES // len(space.edges)
        if space.widest * spec.laps >= SHARED_LEVEL:
            with suppress(TooLarge):
                return spec, explore(spec, math.inf, math.inf)


def case_for(seed: int) -> tuple[Spec, Space]:
    if seed % LARGE_EVERY == 0:
        return large_case(Random(seed))
    return small_case(Random(seed), MOST_STATES, MOST_GENERATED)


class Trial:
    """One specification, and every way of checking it."""

    def __init__(self, everyway: str, folder: Path, seed: int) -> None:
        self.everyway, self.folder, self.seed = everyway, folder, seed
        self.spec, self.space = case_for(seed)
        self.files = modules_of(self.spec)
        self.command: list[str] = []
        liveness = Liveness(self.spec)
        self.violated = set(self.space.shortest) | {
            title for title, claim in self.spec.temporal_properties.items()
            if liveness.is_violated(claim, self.space)}

    def configure(self, claims: list[str]) -> None:
        self.files["Main.cfg"] = configuration_of(self.spec, claims)
        for name, text in self.files.items():
            (self.folder / name).write_text(text)

    def run(self, verdicts: list[str], *arguments: str) -> Json:
        self.command = [self.everyway, *arguments, "--json"]
        process = subprocess.run(self.command, cwd=self.folder, capture_output=True, text=True,
                                 timeout=SECONDS_PER_RUN, check=False)
        require(process.returncode in range(4) and process.stdout,
                f"it ended with status {process.returncode}: {process.stderr}")
        result: Json = json.loads(process.stdout)
        require(result["verdict"] in verdicts,
                f"the verdict is {result['verdict']}, not {' or '.join(verdicts)}: "
                f"{[each['message'] for each in result['findings']]} {result['errors']} "
                f"{result.get('reason', '')}")
        require(bool(result["findings"]) == (result["verdict"] == "violated"),
                "the findings do not fit the verdict")
        for finding in result["findings"]:
            check_finding(self.spec, finding)
            require(claim_of(self.spec, finding) in self.violated,
                    f"the twin's search misses that {finding['message']}")
        return result

    def check(self, verdicts: list[str], *options: str) -> Json:
        extra = shlex.split(os.environ.get("EVERYWAY_OPTIONS", ""))
        return self.run(verdicts, "check", "Main.tla", *options, *extra)

    def compare_counts(self, workers: str) -> None:
        stats = self.check(["holds"], "--workers", workers)["stats"]
        found = stats["states"], stats["transitions"], stats["depth"]
        wanted = len(self.space.edges), self.space.generated, self.space.depth
        require(found == wanted, f"states, transitions and depth are {found}, not {wanted}")

    def compare_first_finding(self, workers: str) -> None:
        finding = self.check(["violated"], "--workers", workers, "--trace", "run")["findings"][0]
        claim, length = claim_of(self.spec, finding), len(finding["trace"])
        shortest = self.space.shortest.get(claim, length)
        require(length == shortest, f"the trace for {claim} has {length} states, not {shortest}")
        self.compare_replay(finding)

    def compare_replay(self, finding: Json) -> None:
        again = self.run(["violated"], "replay", "run")["findings"][0]
        require(again["message"] == finding["message"],
                f"`{finding['message']}` is replayed as `{again['message']}`")
        require(run_of(self.spec, again) == run_of(self.spec, finding), "the replay is another run")

    def compare_all_findings(self) -> None:
        findings = self.check(["violated"], "--keep-going")["findings"]
        found = sorted(claim_of(self.spec, finding) for finding in findings)
        require(found == sorted(self.violated), f"it finds {found}, not {sorted(self.violated)}")

    def compare_random_runs(self) -> None:
        result = self.check(["violated", "incomplete"], "--random", "20", "--depth", "20",
                            "--seed", str(self.seed), "--trace", "run")
        for finding in result["findings"][:1]:
            self.compare_replay(finding)

    def compare(self) -> None:
        claims = self.spec.claims()
        holding = [claim for claim in claims if claim not in self.violated]
        self.configure(holding)
        self.compare_counts("1")
        self.compare_counts("3")
        if self.violated:
            # An early violation would hide the latest one, which is the hardest to find.
            latest = max(sorted(self.violated),
                         key=lambda claim: self.space.shortest.get(claim, sys.maxsize))
            self.configure([*holding, latest])
            self.compare_first_finding("3")
            self.configure(claims)
            self.compare_first_finding("1")
            self.compare_all_findings()
        self.compare_random_runs()

    def report(self, complaint: Exception) -> None:
        print(f"seed {self.seed}: {complaint}\n{shlex.join(self.command)}")
        for name, text in self.files.items():
            print(f"\n{name}:\n{text}", end="")


def main(everyway: str, first_seed: int, count: int) -> int:
    tally: Counter[str] = Counter()
    for seed in range(first_seed, first_seed + count):
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(everyway, Path(folder), seed)
            try:
                trial.compare()
            except (Mismatch, subprocess.TimeoutExpired) as complaint:
                trial.report(complaint)
                return 1
        tally.update(states=len(trial.space.edges), claims=len(trial.spec.claims()),
                     violations=len(trial.violated))
    print(f"{count} specifications agree:", ", ".join(f"{n} {what}" for what, n in tally.items()))
    return 0


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    sys.exit(main(os.path.abspath(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])))
