"""Stopping, limits and the report."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

from harness import CASES, EVERYWAY, ROOT, CommandTest

GATHER = ROOT / "bench" / "programs" / "mpi_gather.c"


def children_of(process):
    tasks = Path(f"/proc/{process}/task").glob("*/children")
    return [int(child) for task in tasks for child in task.read_text().split()]


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rsplit(")")[-1].split()[0] != "Z"
    except OSError:
        return False


class Stopping(CommandTest):
    def start_long_search(self):
        self.succeed(EVERYWAY, "cc", GATHER, "-o", "gather")
        process = subprocess.Popen(
            [EVERYWAY, "check", "--json", "--workers=1", "-n", "14", "gather"],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        self.assertRegex(process.stderr.readline(), rb"executions of about 6.2e\+09")
        return process

    def test_interrupt_gives_what_was_covered(self):
        process = self.start_long_search()
        process.send_signal(signal.SIGINT)
        result = json.loads(process.stdout.read())
        self.assertEqual((process.wait(), result["reason"]), (3, "interrupted"))
        self.assertGreater(result["stats"]["executions"], 0)

    def test_no_rank_outlives_a_kill(self):
        process = self.start_long_search()
        ranks = children_of(process.pid)
        self.assertEqual(len(ranks), 14)
        process.kill()
        deadline = time.monotonic() + 20
        while any(map(is_running, ranks)) and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertFalse(any(map(is_running, ranks)))

    def test_a_killed_rank_is_no_finding(self):
        process = self.start_long_search()
        os.kill(children_of(process.pid)[0], signal.SIGKILL)
        result = json.loads(process.stdout.read())
        self.assertEqual(result["verdict"], "incomplete")
        self.assertIn("killed", result["reason"])

    def test_a_program_that_does_not_repeat_itself_is_incomplete(self):
        name = self.program(
            """char id[99];
               FILE *file = fopen("/proc/sys/kernel/random/uuid", "r");
               puts(fgets(id, sizeof id, file));
               for (int i = 0; i < 2 && !rank; i++)
                 MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
               if (rank) MPI_Send(&rank, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);"""
        )
        result = self.check("-n", "3", "--workers=1", name)
        self.assertRegex(result["reason"], "rank 0 behaves differently.*program.c:13")


class Report(CommandTest):
    def test_a_deadlock_is_explained(self):
        name = self.copy(CASES / "mpi" / "mixed_buffering.c")
        text = self.run_tool(EVERYWAY, "check", "-n", "3", name).stdout.decode()
        self.assertRegex(text, r"^mixed_buffering.c:26:\d+: deadlock: ranks 1 and 2 wait for each")
        self.assertRegex(text, r"rank 1 +mixed_buffering.c:19 +waits in MPI_Send")
        self.assertRegex(text, r"rank 0 +mixed_buffering.c:16 +has its MPI_Send .* buffered")
        self.assertRegex(text, r"\* rank 2 .* it gets the message of rank 0")

    def test_the_programs_text_stays_text(self):
        name = self.program(r'printf("\033[2J\xff%c\"", 0); abort();')
        text = self.run_tool(EVERYWAY, "check", "-n", "1", name).stdout.decode()
        self.assertNotIn("\033", text)
        self.assertEqual(
            self.check("-n", "1", name)["findings"][0]["output"], '\033[2J\ufffd\ufffd"'
        )

    def test_the_list_of_calls_is_that_of_the_library(self):
        symbols = self.succeed("nm", "-D", EVERYWAY.parent / "lib" / "libeveryway-mpi.so")
        defined = {line.split(" T P")[1] for line in symbols.splitlines() if " T PMPI_" in line}
        listed = (ROOT / "docs" / "mpi-calls.md").read_text().replace("`", " ").split()
        self.assertEqual({word for word in listed if word.startswith("MPI_")}, defined)
