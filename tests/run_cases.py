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

No case may change its own folder. A specification is also checked with one worker by each engine,
and their results must be the same. `compiled=0` marks one that has nothing to compile.
"""

import json
import operator
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

EXIT_STATUS = {"holds": 0, "violated": 1, "error": 2, "incomplete": 3}
COMPARE = {"=": operator.eq, "<=": operator.le, ">=": operator.ge}
PAIR = re.compile(r"^(?://|\\\*) check:(.*)\n(?://|\\\*) expect:(.*)$", re.MULTILINE)
CLAUSE = re.compile(r"(\w+)(<=|>=|=)(.*)")
CSP_ARITHMETIC = re.compile(r"^var (\w+)\b.*[{; ]\1 = \1 [-+] ", re.MULTILINE | re.DOTALL)
SANITIZER = re.compile(rb"Sanitizer|: runtime error: ")
SPECIFICATIONS = (".tla", ".csp")
SECONDS = 120

Json = dict[str, Any]


class Case(NamedTuple):
    file: Path
    check: str
    expect: str


class Failure(Exception):
    pass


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


def checked(everyway: Path, case: Case, *options: str) -> Json:
    """The case's result, which has met its expectations."""
    command = [str(everyway), "check", "--json", case.file.name, *shlex.split(case.check), *options]
    process = subprocess.run(
        command,
        cwd=case.file.parent,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=SECONDS,
        check=False,
    )
    if not process.stdout or SANITIZER.search(process.stderr):
        raise Failure(*options, f"no result: {process.stderr.decode()}")
    result: Json = json.loads(process.stdout)
    if process.returncode != EXIT_STATUS[result["verdict"]]:
        raise Failure(*options, f"exit status {process.returncode}: {process.stderr.decode()}")
    first, *clauses = shlex.split(case.expect)
    reports = reports_of(result, first.split("|"))
    unmet = [clause for clause in clauses if not meets(clause, result, reports)]
    if not reports or unmet:
        said = [(r["message"], r["line"]) for r in result["findings"] + result["errors"]]
        got = f"{result['verdict']} {said} {result.get('reason', '')} {result['stats']}"
        wanted = unmet if reports else first
        raise Failure(*options, f"wanted {wanted}, got {got} {result['outputs'][:3]}")
    return result


def comparable(result: Json) -> Json:
    """The result without the statistics that depend on the engine."""
    stats = {**result["stats"], "seconds": None, "compiled": None}
    assertions = [comparable(each) for each in result.get("assertions", [])]
    return {**result, "stats": stats, "assertions": assertions}


def has_code(case: Case, result: Json) -> bool:
    """Only the expressions that a search evaluates are compiled, and CSP# can do without any."""
    if "compiled=0" in case.expect or result["stats"].get("transitions", 0) <= 1:
        return False
    return case.file.suffix == ".tla" or bool(CSP_ARITHMETIC.search(case.file.read_text()))


def compare_engines(everyway: Path, case: Case) -> None:
    slow, fast = (
        checked(everyway, case, "--workers", "1", "--engine", engine)
        for engine in ("interpreter", "native")
    )
    if slow["stats"].get("compiled"):
        raise Failure("the interpreter used compiled code")
    if has_code(case, fast) and not fast["stats"]["compiled"]:
        raise Failure("--engine native compiled nothing")
    slow, fast = comparable(slow), comparable(fast)
    for key in sorted({*slow, *fast}):
        if slow.get(key) != fast.get(key):
            raise Failure(f"{key}: interpreted {slow.get(key)}, but compiled {fast.get(key)}")


def failure_of(everyway: Path, case: Case) -> str | None:
    before = contents_of(case.file.parent)
    try:
        checked(everyway, case)
        if case.file.suffix in SPECIFICATIONS:
            compare_engines(everyway, case)
    except Failure as failure:
        return " ".join(failure.args)
    return None if contents_of(case.file.parent) == before else "its folder was changed"


def main() -> int:
    everyway, *paths = (Path(argument).resolve() for argument in sys.argv[1:])
    cases = [case for path in paths for case in cases_under(path)]
    with tempfile.TemporaryDirectory() as cache, ThreadPoolExecutor(os.cpu_count()) as pool:
        os.environ["XDG_CACHE_HOME"] = cache
        failures = list(pool.map(lambda case: failure_of(everyway, case), cases))
    for case, failure in zip(cases, failures):
        if failure:
            print(f"FAIL {case.file.name} {case.check}: {failure}")
    failed = sum(failure is not None for failure in failures)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
