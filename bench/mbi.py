#!/usr/bin/env python3
"""Score everyway on the MPI Bugs Initiative: mbi.py EVERYWAY FOLDER_OF_GENERATED_TESTS.

Only tests whose calls are all listed in docs/mpi-calls.md are run. A wrong program counts only if a
finding is of its labelled defect.
"""

import argparse
import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

RUN = re.compile(r"\$ mpirun -np (\d+) (\S*) ?\$\{EXE\}(.*)\n\s*\| (?:OK|ERROR: (\w+))")
BUFFERING = {"$zero_buffer": "none", "$infty_buffer": "all"}
UNMATCHED = r"^deadlock|where rank \d+ calls|nobody receives"

# What "kind: message" must look like for each label.
DEFECTS = {
    "BufferingHazard": "^deadlock",
    "CallMatching": UNMATCHED,
    "CommunicatorLeak": "^leak.*communicator",
    "CommunicatorMatching": UNMATCHED,
    "DatatypeMatching": "^misuse.*datatype",
    "GroupLeak": "^leak.*group",
    "IHCallMatching": UNMATCHED,
    "InvalidBuffer": "^misuse.*buffer",
    "InvalidCommunicator": "^misuse.*communicator",
    "InvalidDatatype": "^misuse.*datatype",
    "InvalidOperator": "^misuse.*operation",
    "InvalidOtherArg": "^misuse.*(dimension|colour)",
    "InvalidRoot": "^misuse.*root",
    "InvalidSrcDest": "^misuse.*(source|destination)",
    "InvalidTag": "^misuse.*tag",
    "LocalConcurrency": "^misuse.*changes the buffer",
    "MessageRace": "^deadlock|^assertion",
    "MissingStart": "^deadlock",
    "MissingWait": "^leak.*request",
    "OperatorLeak": "^leak.*operation",
    "OperatorMatching": "^misuse.*with MPI_.*but rank",
    "RequestLeak": "^leak.*request",
    "RootMatching": "^misuse.*root",
    "TagMatching": UNMATCHED,
    "TypeLeak": "^leak.*datatype",
}


class Test(NamedTuple):
    file: Path
    arguments: list[str]
    label: str


def tests_in(folder: Path) -> Iterator[Test]:
    for file in sorted(folder.glob("*.c")):
        for ranks, mode, arguments, label in RUN.findall(file.read_text()):
            options = ["-n", ranks, "--buffering", BUFFERING.get(mode, "any")]
            yield Test(file, [*options, "--", *arguments.split()], label)


def grade(everyway: Path, test: Test) -> tuple[str, str]:
    command = [str(everyway), "check", "--json", "--workers=1", "--max-time=30", str(test.file)]
    output = subprocess.run([*command, *test.arguments], capture_output=True, check=False).stdout
    result = json.loads(output)
    found = [f"{finding['kind']}: {finding['message']}" for finding in result["findings"]]
    said = "; ".join(found + [error["message"] for error in result["errors"]]) or result["verdict"]
    if not test.label:
        return "false finding" if found else "right" if said == "holds" else "missed", said
    pattern = DEFECTS.get(test.label, "$^")
    return "right" if any(re.search(pattern, text) for text in found) else "missed", said


def uses_only(supported: set[str], test: Test) -> bool:
    return set(re.findall(r"\b(MPI_[A-Z][a-z_]+)\(", test.file.read_text())) <= supported


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("everyway", type=Path)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    calls = Path(__file__).parent.parent / "docs" / "mpi-calls.md"
    supported = set(re.findall(r"MPI_\w+", calls.read_text()))
    everything = list(tests_in(options.folder))
    tests = [test for test in everything if uses_only(supported, test)]
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(2) as pool:
        for test, (mark, said) in zip(tests, pool.map(lambda t: grade(options.everyway, t), tests)):
            counts[mark] += 1
            if mark != "right":
                print(f"{mark}: {test.file.name} ({test.label or 'OK'}): {said}")
    print(f"{len(tests)} of {len(everything)} tests use only supported calls: {dict(counts)}")
    print(f"{100 * counts['right'] / len(tests):.1f}% right")


if __name__ == "__main__":
    main()
