#!/usr/bin/env python3
"""Score everyway on GenMC's tests: genmc_suite.py EVERYWAY GENMC_CHECKOUT [GROUP...].

The litmus tests must give the stored numbers of executions under RC11 and SC. The other correct
programs must hold, and the wrong ones must be violated. Each test runs in its first variant, and
only the litmus tests run with more than their first line of arguments.
"""

import argparse
import json
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

NOT_BUILT = re.compile(r"\berror: ")
NO_RUN = "no run of the program came to its end"
LITMUS = "correct/litmus"
GROUPS = [
    LITMUS,
    *(f"correct/{name}" for name in ("synthetic", "data-structures", "saver", "liveness")),
    *(f"wrong/{name}" for name in ("racy", "safety", "memory", "locking", "liveness")),
]


class Test(NamedTuple):
    name: str
    arguments: list[str]
    verdict: str
    executions: int | None


def lines_of(file: Path) -> list[str]:
    return file.read_text().strip().splitlines() if file.exists() else []


def options_from(line: str) -> list[str]:
    """Translate a line of the form "checker options | compiler options"."""
    checker, _, compiler = line.partition("|")
    options = [word for word in compiler.split() if re.match(r"-[DI]|-std=|.*\.c$", word)]
    return options + (["--ignore=data-race"] if "-disable-race-detection" in checker else [])


def tests_in(checkout: Path, group: str) -> Iterator[Test]:
    verdict = "holds" if group.startswith("correct") else "violated"
    for variants in sorted((checkout / "tests" / group).glob("*/variants")):
        folder = variants.parent
        file = min([*variants.glob("*.c"), *variants.glob("*.cpp")])
        for model in ("rc11", "sc") if group == LITMUS else ("rc11",):
            lines = lines_of(folder / f"args.{model}.mo.in") or [""]
            stored = lines_of(folder / f"expected.{model}.mo.in")
            counts: list[int | None] = [*map(int, stored)] if group == LITMUS else [None]
            for line, count in zip(lines, counts):
                options = [f"--memory-model={model}", *options_from(line)]
                # The optimiser would remove faulty accesses whose results are unused.
                options += ["-O0"] if verdict == "violated" else []
                name = " ".join([f"{group}/{folder.name}", *options])
                yield Test(name, [str(file), *options], verdict, count)


def grade(command: list[str], checkout: Path, test: Test) -> tuple[str, str]:
    run = subprocess.run(command + test.arguments, capture_output=True, check=False, cwd=checkout)
    if not run.stdout:
        return "crashed", f"exit status {run.returncode}"
    result = json.loads(run.stdout)
    said = [f"{finding['kind']}: {finding['message']}" for finding in result["findings"]]
    said += [error["message"] for error in result["errors"]]
    said += [result["reason"]] if "reason" in result else []
    summary = " ".join(f"{result['verdict']} {'; '.join(said)}".split())[:200]
    if result["errors"] and NOT_BUILT.search(result.get("compiler_output", "")):
        return "skipped", summary
    if test.executions == 0 and result.get("reason") == NO_RUN:
        return "right", summary
    if result["verdict"] != test.verdict:
        return "incomplete" if result["verdict"] == "incomplete" else "wrong verdict", summary
    if test.executions not in (None, result["stats"]["executions"]):
        return "wrong count", f"{result['stats']['executions']}, not {test.executions}"
    return "right", summary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("everyway", type=Path)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("groups", nargs="*", default=GROUPS, help="such as wrong/racy")
    parser.add_argument("--max-time", default="10", help="seconds for each test")
    parser.add_argument("--verbose", action="store_true", help="also print the right answers")
    options = parser.parse_args()
    checkout = options.checkout.resolve()
    with tempfile.TemporaryDirectory() as headers:
        Path(headers, "genmc.h").write_text("#include <everyway.h>\n")
        command = [str(options.everyway.resolve()), "check", "--json", "--workers=1"]
        command += [f"--max-time={options.max_time}", "--surprises=0", f"-I{headers}"]
        # GenMC's own libc headers bring in the integer types, and the tests rely on that.
        command += ["-include", "stdint.h"]
        for group in options.groups:
            counts: Counter[str] = Counter()
            for test in tests_in(checkout, group):
                mark, said = grade(command, checkout, test)
                counts[mark] += 1
                if mark != "right" or options.verbose:
                    print(f"{mark}: {test.name}: {said}", flush=True)
            print(f"{group}: {counts.total()} checks: {dict(counts)}", flush=True)


if __name__ == "__main__":
    main()
