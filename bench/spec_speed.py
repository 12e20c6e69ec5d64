#!/usr/bin/env python3
"""Time everyway beside TLC and SPIN, from source to verdict: spec_speed.py EVERYWAY [ROW...].

A row is a name, a group (tlc, start or spin), or SPEC.tla:CONFIG for a further model to give to
TLC. The default is every group. Each run of everyway starts with an empty cache, and the peer has
one worker. The exit status is 1 if any counts of distinct states disagree.

TLC_CLASSPATH is TLC's class path: tla2tools.jar, the community modules, and any folder of further
modules, such as TLAPS's. TLA_EXAMPLES is a checkout of tlaplus/Examples. SPIN is `spin` on PATH.
"""

import argparse
import os
import re
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from timing import Command, Timing, once, statistics_of

OURS = Path(__file__).resolve().parent / "specifications"
DISTINCT_STATES = {
    "TLC": re.compile(r"^\d+ states generated, (\d+) distinct states found", re.MULTILINE),
    "SPIN": re.compile(r"(\d+) states, stored"),
}

# The module and its configuration. The first is under specifications/ of tlaplus/Examples, and the
# second is beside it unless it is ours.
EXAMPLES: dict[str, tuple[str, str | Path]] = {
    "lamport": ("lamport_mutex/MCLamportMutex.tla", "MCLamportMutex.cfg"),
    "bakery": ("Bakery-Boulangerie/MCBakery.tla", "MCBakery.cfg"),
    "twophase": ("transaction_commit/TwoPhase.tla", OURS / "TwoPhase8.cfg"),
    "btree": ("btree/btree.tla", "btree.cfg"),
    "multipaxos": ("MultiPaxos-SMR/MultiPaxos_MC.tla", "MultiPaxos_MC_small.cfg"),
    "life": ("GameOfLife/GameOfLife.tla", "GameOfLife.cfg"),
    "ewd840": ("ewd840/EWD840.tla", OURS / "EWD840Six.cfg"),
    "nano": ("NanoBlockchain/MCNano.tla", "MCNanoMedium.cfg"),
    "ewd998": ("ewd998/EWD998PCal.tla", "EWD998PCal.cfg"),
    "dijkstra": ("dijkstra-mutex/DijkstraMutex.toolbox/LSpec-model/MC.tla", "MC.cfg"),
    "tiny": ("DieHard/DieHard.tla", OURS / "DieHardTypes.cfg"),
}

# Our model, its twin in Promela, and N.
TWINS = {
    "philosophers-tla": ("Philosophers.tla", "philosophers.pml", 14),
    "philosophers-csp": ("philosophers.csp", "philosophers.pml", 14),
    "filter-tla": ("Filter.tla", "filter.pml", 5),
    "filter-csp": ("filter.csp", "filter.pml", 5),
}

GROUPS = {
    "tlc": [name for name in EXAMPLES if name != "tiny"],
    "start": ["tiny"],
    "spin": list(TWINS),
}


class Row(NamedTuple):
    name: str
    arguments: Command
    peer: str
    time_peer: Callable[[], Timing]


def setting(name: str) -> str:
    return os.environ.get(name) or sys.exit(f"set {name}; see --help")


def best_of(repeats: int, run: Callable[[Path], Timing]) -> Timing:
    """Give each run an empty folder of its own."""
    timings = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as scratch:
            timings.append(run(Path(scratch)))
    return min(timings)


def time_everyway(command: Command, repeats: int) -> Timing:
    def run(scratch: Path) -> Timing:
        return once(command, environment={**os.environ, "XDG_CACHE_HOME": str(scratch)})

    return best_of(repeats, run)


def time_tlc(class_path: str, module: Path, config: Path, repeats: int) -> Timing:
    def run(scratch: Path) -> Timing:
        # This keeps TLC from sending its makers statistics of the run.
        (scratch / ".tlaplus").mkdir()
        (scratch / ".tlaplus" / "esc.txt").write_text("NO_STATISTICS\n")
        java: Command = ["java", "-XX:+UseParallelGC", "-Dtlc2.tool.impl.Tool.cdot=true"]
        java += [f"-Duser.home={scratch}", f"-Djava.io.tmpdir={scratch}", "-cp", class_path]
        tlc: Command = ["tlc2.TLC", "-workers", "1", "-metadir", scratch / "states"]
        return once([*java, *tlc, "-noGenerateSpecTE", "-config", config, module], module.parent)

    return best_of(repeats, run)


@cache
def time_spin(model: Path, size: int, repeats: int) -> Timing:
    def run(scratch: Path) -> Timing:
        steps = [
            once(["spin", f"-DN={size}", "-a", model], scratch),
            once(["cc", "-O2", "-DSAFETY", "-DNOREDUCE", "pan.c", "-o", "pan"], scratch),
            once([scratch / "pan", "-m10000000"], scratch),
        ]
        return steps[-1]._replace(seconds=sum(step.seconds for step in steps))

    return best_of(repeats, run)


def row_for_tlc(name: str, module: Path, config: Path, repeats: int) -> Row:
    for file in (module, config):
        if not file.is_file():
            sys.exit(f"{name}: there is no file {file}")
    entries = setting("TLC_CLASSPATH").split(os.pathsep)
    class_path = os.pathsep.join(os.path.abspath(entry) for entry in entries)
    arguments: Command = [module, "--config", config]
    return Row(name, arguments, "TLC", lambda: time_tlc(class_path, module, config, repeats))


def row_named(name: str, repeats: int) -> Row:
    if name in TWINS:
        model, twin, size = TWINS[name]
        arguments: Command = [OURS / model, f"-DN={size}"]
        return Row(name, arguments, "SPIN", lambda: time_spin(OURS / twin, size, repeats))
    if name in EXAMPLES:
        module = Path(setting("TLA_EXAMPLES"), "specifications", EXAMPLES[name][0]).resolve()
        return row_for_tlc(name, module, module.parent / EXAMPLES[name][1], repeats)
    if ".tla:" not in name:
        sys.exit(f"no row is named {name}; see --help")
    stem, _, config = name.partition(".tla:")
    module = Path(f"{stem}.tla").resolve()
    beside = module.parent / config
    chosen = beside if beside.is_file() else Path(config).resolve()
    return row_for_tlc(module.stem, module, chosen, repeats)


def seconds_of(timing: Timing) -> str:
    return f"{timing.seconds:.{3 if timing.seconds < 0.1 else 2}f} s"


def print_table(everyway: Path, rows: list[Row], repeats: int) -> bool:
    """Return whether all the counts agree."""
    peer = rows[0].peer
    titles = ["Model", "States", "1 worker", peer, "Ratio", "Memory", f"{peer}'s", "2 workers"]
    print(f"| {' | '.join(titles)} |\n{'|---' * len(titles)}|", flush=True)
    ratios, gains, agreed = [], [], True
    for row in rows:
        check: Command = [everyway, "check", "--json", *row.arguments]
        one, two = (time_everyway([*check, f"--workers={n}"], repeats) for n in (1, 2))
        theirs = row.time_peer()
        counts = [statistics_of(one)["states"], statistics_of(two)["states"]]
        counts.append(int(DISTINCT_STATES[peer].findall(theirs.output)[-1]))
        states = f"{counts[0]:,}"
        if len(set(counts)) > 1:
            states += f", but {counts[1]:,} on 2 workers and {counts[2]:,} in {peer}"
            agreed = False
        ratios.append(theirs.seconds / one.seconds)
        gains.append(one.seconds / two.seconds)
        print(
            f"| {row.name} | {states} | {seconds_of(one)} | {seconds_of(theirs)} "
            f"| {ratios[-1]:.1f}× | {one.megabytes:,.0f} MB | {theirs.megabytes:,.0f} MB "
            f"| {seconds_of(two)} ({gains[-1]:.2f}×) |",
            flush=True,
        )
    if len(rows) > 1:
        ratio, gain = geometric_mean(ratios), geometric_mean(gains)
        print(f"| Geometric mean | | | | {ratio:.1f}× | | | {gain:.2f}× |")
    print(flush=True)
    return agreed


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{group}: {' '.join(names)}" for group, names in GROUPS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("everyway", type=Path)
    parser.add_argument("rows", nargs="*", default=list(GROUPS))
    parser.add_argument("--repeats", type=int, default=1, help="take the best of so many runs")
    options = parser.parse_intermixed_args()
    names = [name for word in options.rows for name in GROUPS.get(word, [word])]
    group_of = {name: group for group, members in GROUPS.items() for name in members}
    tables: dict[str, list[Row]] = {}
    for name in dict.fromkeys(names):
        row = row_named(name, options.repeats)
        tables.setdefault(group_of.get(name, "further"), []).append(row)
    everyway = options.everyway.resolve()
    agreed = [print_table(everyway, rows, options.repeats) for rows in tables.values()]
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
