#!/usr/bin/env python3
"""Compares everyway with a brute-force twin on random CSP# models.

Usage: test_csp_oracle.py EVERYWAY FIRST_SEED COUNT
EVERYWAY_OPTIONS holds further options for `everyway check`.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from cases import case_for
from printing import model_text
from traces import Json, Mismatch, require

SECONDS_PER_RUN = 120
ANSWERS = {True: "valid", False: "invalid", None: "undecided"}
Tally = defaultdict[str, Counter[str]]


class Trial:
    """One model, and every way of checking it."""

    def __init__(self, everyway: str, folder: Path, seed: int, tally: Tally) -> None:
        self.everyway, self.folder, self.seed, self.tally = everyway, folder, seed, tally
        self.case = case_for(seed)
        self.text = model_text(self.case.model, (claim.text for claim in self.case.claims))
        self.command: list[str] = []
        (folder / "model.csp").write_text(self.text)

    def run(self, *arguments: str) -> Json:
        self.command = [self.everyway, *arguments, "--json"]
        process = subprocess.run(self.command, cwd=self.folder, capture_output=True, text=True,
                                 timeout=SECONDS_PER_RUN, check=False)
        require(process.returncode in range(4) and process.stdout,
                f"it ended with status {process.returncode}: {process.stderr}")
        require("Sanitizer" not in process.stderr, process.stderr)
        result: Json = json.loads(process.stdout)
        wanted = ("violated", 1) if result["findings"] else ("holds", 0)
        require((result["verdict"], process.returncode) == wanted,
                f"the verdict is {result['verdict']}: {result['errors']} {result.get('reason')}")
        return result

    def compare_answers(self, fairness: str, workers: int) -> Json:
        result = self.run("check", "model.csp", "--fairness", fairness, "--workers", str(workers),
                          "--trace", "run", *shlex.split(os.environ.get("EVERYWAY_OPTIONS", "")))
        findings = {finding["line"]: finding for finding in result["findings"]}
        require(len(result["assertions"]) == len(self.case.claims), "an assertion has no answer")
        for claim, answer in zip(self.case.claims, result["assertions"]):
            finding, word = findings.get(answer["line"], {}), ANSWERS[answer["valid"]]
            try:
                require(bool(finding) == (word == "invalid"), "the findings say otherwise")
                claim.check(answer, finding.get("loop"), fairness)
            except Mismatch as complaint:
                raise Mismatch(f"`{claim.text}` is {word}, but {complaint}") from None
            self.tally[f"|= {fairness}" if claim.kind == "|=" else claim.kind][word] += 1
        return result

    def compare_replay(self, finding: Json) -> None:
        again = self.run("replay", "run")["findings"]
        require(again, f"the replay does not find that {finding['message']}")
        for key in ("kind", "message", "line", "trace", "loop"):
            require(again[0].get(key) == finding.get(key),
                    f"the replay of `{finding['message']}` has another {key}")

    def compare(self) -> None:
        for workers, fairness in enumerate(self.case.fairness, 1):
            result = self.compare_answers(fairness, workers)
        # A state that cannot be reached has no run to replay.
        if result["findings"] and result["findings"][0]["trace"]:
            self.compare_replay(result["findings"][0])

    def report(self, complaint: Exception) -> None:
        print(f"seed {self.seed}: {complaint}\n{shlex.join(self.command)}")
        print(f"\nmodel.csp:\n{self.text}", end="")


def main(everyway: str, first_seed: int, count: int) -> int:
    tally: Tally = defaultdict(Counter)
    for seed in range(first_seed, first_seed + count):
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(everyway, Path(folder), seed, tally)
            try:
                trial.compare()
            except (Mismatch, subprocess.TimeoutExpired) as complaint:
                trial.report(complaint)
                return 1
    print(f"{count} models agree")
    for kind, answers in sorted(tally.items()):
        print(f"  {kind}:", ", ".join(f"{answers[word]} {word}" for word in ANSWERS.values()))
    return 0


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    sys.exit(main(os.path.abspath(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])))
