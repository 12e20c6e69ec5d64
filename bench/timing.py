"""The wall time and peak memory of a command. One that fails ends the benchmark."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

Command = list[str | Path]


class Timing(NamedTuple):
    seconds: float
    output: str
    # Of the largest process, and never below this script's own, which the child starts from.
    megabytes: float


def once(
    command: Sequence[str | Path],
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> Timing:
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=folder, env=environment
    ) as process:
        output = process.stdout.read().decode() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command} failed: {output[-500:]}")
    return Timing(time.perf_counter() - start, output, usage.ru_maxrss / 1024)


def best(command: Command, repeats: int = 3) -> Timing:
    return min(once(command) for _ in range(repeats))


def statistics_of(timing: Timing) -> Any:
    return json.loads(timing.output)["stats"]
