"""A scratch folder for each test, and ways to run everyway in it."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

EVERYWAY = Path(os.environ["EVERYWAY"])
ROOT = Path(__file__).resolve().parent.parent.parent
CASES = ROOT / "tests" / "cases"

PROLOGUE = """#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int rank, value = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
"""


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="every way é "))
        self.addCleanup(shutil.rmtree, self.folder)

    def copy(self, path):
        return Path(shutil.copy(path, self.folder)).name

    def program(self, body, name="program.c"):
        """Write an MPI program whose body starts at line 9."""
        (self.folder / name).write_text(f"{PROLOGUE}{body}\n  MPI_Finalize();\n}}\n")
        return name

    def run_tool(self, *command, stdin=b"", **options):
        process = subprocess.run(
            command,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            timeout=120,
            check=False,
            **options,
        )
        self.assertNotIn(b"Sanitizer", process.stderr)
        return process

    def succeed(self, *command, **options):
        process = self.run_tool(*command, **options)
        self.assertEqual(process.returncode, 0, process.stdout + process.stderr)
        return process.stdout.decode()

    def result(self, command, *arguments, **options):
        return json.loads(self.run_tool(EVERYWAY, command, "--json", *arguments, **options).stdout)

    def check(self, *arguments, **options):
        return self.result("check", *arguments, **options)

    def assert_error(self, result, text):
        self.assertEqual(result["verdict"], "error")
        self.assertIn(text, result["errors"][0]["message"])
