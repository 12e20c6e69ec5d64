#!/usr/bin/env python3
"""Run the cases under some paths: run_cases.py EVERYWAY PATH...

A case is a source file that carries its answers, as pairs of comment lines (`\\*` in TLA+):

    // check: -n 3 --keep-going
    // expect: deadlock outputs=2 prints="20 10"

`check:` holds the arguments after the file's name. `expect:` starts with a verdict or the kind of a
finding (`a|b` allows either), and goes on with any of:

    executions=N  outputs<=N  findings=N ...  a count, compared with =, <= or >=
    prints=TEXT, never=TEXT                   some output contains the text, or none does
    says=TEXT, line=N                         the message or line of a finding, error or reason
    steps=N                                   the length of a finding's trace
    valid=yes,no                              the results of a CSP# model's assertions
    needs=TEXT, shows=TEXT                    what the finding needs, or what its run printed
    assumes=TEXT                              an assumption or a note

No case may change its own folder.
"""

import json
import operator
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

EXIT_STATUS = {"holds": 0, "violated": 1, "error": 2, "incomplete": 3}
COMPARE = {"=": operator.eq, "<=": operator.le, ">=": operator.ge}
PAIR = re.compile(r"^(?://|\\\*) check:(.*)\n(?://|\\\*) expect:(.*)$", re.MULTILINE)
CLAUSE = re.compile(r"(\w+)(<=|>=|=)(.*)")
SECONDS = 120

Json = dict[str, Any]


class Case(NamedTuple):
    file: Path
    check: str
    expect: str


def cases_under(path: Path) -> Iterator[Case]:
    for file in sorted([*path.rglob("*.c*"), *path.rglob("*.tla")]) if path.is_dir() else [path]:
        for check, expect in PAIR.findall(file.read_text()):
            yield Case(file, check.strip(), expect.strip())


def reports_of(result: Json, wanted: list[str]) -> list[Json]:
    if result["verdict"] == "violated":
        return [f for f in result["findings"] if f["kind"] in wanted or "violated" in wanted]
    if result["verdict"] not in wanted:
        return []
    return list(result["errors"]) or [{"message": result.get("reason", "")}]


def meets(clause: str, result: Json, reports: list[Json]) -> bool:
    match = CLAUSE.fullmatch(clause)
    if not match:
        raise ValueError(f"cannot read the expectation {clause!r}")
    key, relation, value = match.groups()
    texts = {
        "prints": result["outputs"],
        "never": result["outputs"],
        "says": [report["message"] for report in reports],
        "needs": [need["action"] for report in reports for need in report.get("needs", [])],
        "shows": [r.get("output", "") + r.get("error_output", "") for r in reports],
        "assumes": result["assumptions"] + result["notes"],
    }
    if key in texts:
        return any(value in text for text in texts[key]) != (key == "never")
    if key == "line":
        return any(report.get("line") == int(value) for report in reports)
    if key == "steps":
        return any(COMPARE[relation](len(report["trace"]), int(value)) for report in reports)
    if key == "valid":
        names = {True: "yes", False: "no", None: "unknown"}
        return value == ",".join(names[each["valid"]] for each in result["assertions"])
    counts = {**result["stats"], "findings": len(result["findings"])}
    return bool(COMPARE[relation](counts[key], int(value)))


def contents_of(folder: Path) -> dict[Path, int]:
    return {file: file.stat().st_mtime_ns for file in folder.rglob("*")}


def failure_of(everyway: Path, case: Case) -> str | None:
    before = contents_of(case.file.parent)
    command = [str(everyway), "check", "--json", case.file.name, *shlex.split(case.check)]
    process = subprocess.run(
        command,
        cwd=case.file.parent,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=SECONDS,
        check=False,
    )
    if not process.stdout:
        return f"no result: {process.stderr.decode()}"
    result = json.loads(process.stdout)
    first, *clauses = shlex.split(case.expect)
    reports = reports_of(result, first.split("|"))
    unmet = [clause for clause in clauses if not meets(clause, result, reports)]
    if process.returncode != EXIT_STATUS[result["verdict"]] or b"Sanitizer" in process.stderr:
        return f"exit status {process.returncode}: {process.stderr.decode()}"
    if not reports or unmet:
        said = [(r["message"], r["line"]) for r in result["findings"] + result["errors"]]
        got = f"{result['verdict']} {said} {result.get('reason', '')} {result['stats']}"
        return f"wanted {unmet if reports else first}, got {got} {result['outputs'][:3]}"
    return None if contents_of(case.file.parent) == before else "its folder was changed"


def main() -> int:
    everyway, *paths = (Path(argument).resolve() for argument in sys.argv[1:])
    cases = [case for path in paths for case in cases_under(path)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(lambda case: failure_of(everyway, case), cases))
    for case, failure in zip(cases, failures):
        if failure:
            print(f"FAIL {case.file.name} {case.check}: {failure}")
    failed = sum(failure is not None for failure in failures)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
