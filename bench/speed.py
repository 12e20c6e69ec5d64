#!/usr/bin/env python3
"""Time everyway beside its peers, from source to verdict: speed.py EVERYWAY [PART...].

Each time is the best of a few runs. A peer is used if it is on PATH: SimGrid as `simgrid-mc`, with
`smpicc` and `smpirun`; MPICH as `mpicc` and `mpiexec`; GenMC as `genmc`.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from timing import Command, best, once, statistics_of

PROGRAMS = Path(__file__).resolve().parent / "programs"

# SimGrid 4.0 on a 2-core AMD EPYC, for machines that do not have its model checker.
SIMGRID_SECONDS_PER_RUN = 0.0021
NO_INSTRUCTION_CACHE = "-disable-instruction-caching"
PLATFORM = """<?xml version='1.0'?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="c" prefix="n" suffix="" radical="0-63" speed="1Gf" bw="1GBps" lat="1us"/>
</platform>
"""


def simgrid_seconds(source: Path, ranks: int, executions: int, scratch: Path) -> tuple[float, str]:
    if not shutil.which("simgrid-mc"):
        return executions * SIMGRID_SECONDS_PER_RUN, "stated"
    (scratch / "platform.xml").write_text(PLATFORM)
    build = once(["smpicc", "-O1", source, "-o", scratch / "simulated"])
    check = once(
        ["smpirun", "-wrapper", "simgrid-mc", "-np", str(ranks)]
        + ["-platform", str(scratch / "platform.xml"), "--cfg=model-check/reduction:odpor"]
        + ["--cfg=smpi/buffering:infty", str(scratch / "simulated")]
    )
    return build.seconds + check.seconds, "measured"


def time_mpi(everyway: Path, scratch: Path) -> None:
    print("| Program | Executions | 1 worker | 2 workers | SimGrid | Ratio |")
    for name, ranks in [("gather", 9), ("master", 4), ("philosophers", 10), ("halo", 64)]:
        source = PROGRAMS / f"mpi_{name}.c"
        check: Command = [everyway, "check", "--json", source, "-n", str(ranks)]
        one, two = best([*check, "--workers=1"]), best([*check, "--workers=2"])
        executions = statistics_of(one)["executions"]
        row = f"| {name}, {ranks} ranks | {executions:,} | {one.seconds:.2f} s "
        row += f"| {two.seconds:.2f} s ({one.seconds / two.seconds:.2f}×) "
        if name in ("gather", "master"):
            peer, how = simgrid_seconds(source, ranks, executions, scratch)
            print(f"{row}| {peer:.0f} s, {how} | {peer / one.seconds:.0f}× |")
        else:
            print(f"{row}| | |")


def time_threads(everyway: Path, _: Path) -> None:
    print("| Program | Executions | GenMC's | 1 worker | 2 workers | GenMC | Ratio |")
    for source in sorted(PROGRAMS.glob("threads_*.c")):
        check: Command = [everyway, "check", "--json", source]
        one, two = best([*check, "--workers=1"]), best([*check, "--workers=2"])
        count, peer_columns = "", " |"
        if shutil.which("genmc"):
            genmc: Command = ["genmc", "-disable-estimation", "-disable-mm-detector"]
            peer = min(once([*genmc, source]), once([*genmc, NO_INSTRUCTION_CACHE, source]))
            count = f"{int(peer.output.split('explored:')[1].split()[0]):,}"
            peer_columns = f"{peer.seconds:.2f} s | {peer.seconds / one.seconds:.1f}×"
        print(
            f"| {source.stem.removeprefix('threads_')} | {statistics_of(one)['executions']:,} "
            f"| {count} | {one.seconds:.2f} s "
            f"| {two.seconds:.2f} s ({one.seconds / two.seconds:.2f}×) | {peer_columns} |"
        )


def time_start(everyway: Path, scratch: Path) -> None:
    source = PROGRAMS / "mpi_gather.c"
    ours = best([everyway, "check", source, "-n", "4"], 10)
    print(f"Gather, 4 ranks, from source to verdict: {1000 * ours.seconds:.0f} ms")
    if shutil.which("mpiexec"):
        once(["mpicc", source, "-o", scratch / "gather"])
        theirs = best(["mpiexec", "-n", "4", scratch / "gather"], 10)
        print(f"One run of it under mpiexec, already built: {1000 * theirs.seconds:.0f} ms")


def measure_memory(everyway: Path, _: Path) -> None:
    for ranks in (9, 10, 11):
        source = PROGRAMS / "mpi_gather.c"
        timing = once([everyway, "check", "--json", "--workers=1", source, "-n", str(ranks)])
        executions = statistics_of(timing)["executions"]
        print(f"Gather, {executions:,} executions: {timing.megabytes:.0f} MB at most")
    for readers in (14, 17, 20):
        source = PROGRAMS / "threads_readers.c"
        timing = once([everyway, "check", "--json", "--workers=1", source, f"-DREADERS={readers}"])
        executions = statistics_of(timing)["executions"]
        print(f"Readers, {executions:,} executions: {timing.megabytes:.0f} MB at most")


def main() -> None:
    parts = {
        "mpi": time_mpi,
        "threads": time_threads,
        "start": time_start,
        "memory": measure_memory,
    }
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[2:] or parts:
            parts[name](Path(sys.argv[1]).resolve(), Path(scratch))
            print(flush=True)


if __name__ == "__main__":
    main()
