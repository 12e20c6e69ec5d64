"""A scratch folder for each test, and ways to run everyway in it."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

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
        self.cache_home = Path(tempfile.mkdtemp(prefix="cache é "))
        self.addCleanup(shutil.rmtree, self.cache_home)
        self.set_environment(XDG_CACHE_HOME=self.cache_home)

    def set_environment(self, **variables):
        """For the rest of the test."""
        patch = mock.patch.dict(os.environ, {name: str(value) for name, value in variables.items()})
        patch.start()
        self.addCleanup(patch.stop)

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
        self.assertNotIn(b": runtime error: ", process.stderr)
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


class SpecTest(CommandTest):
    def module(self, body, claims=None):
        """Write M.tla, whose body starts at line 3, and a configuration if there are claims."""
        (self.folder / "M.tla").write_text(f"---- MODULE M ----\nEXTENDS Integers\n{body}\n====\n")
        if claims:
            (self.folder / "M.cfg").write_text(f"SPECIFICATION Spec\n{claims}\n")
        return "M.tla"

    def model(self, text):
        (self.folder / "m.csp").write_text(text + "\n")
        return "m.csp"

    def report(self, *arguments):
        process = self.run_tool(EVERYWAY, "check", *arguments)
        return (process.stdout + process.stderr).decode()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def start(self, *arguments):
        """Start a check, which ends with the test at the latest."""
        command, pipe = [EVERYWAY, "check", *arguments], subprocess.PIPE
        process = subprocess.Popen(command, cwd=self.folder, stdout=pipe, stderr=pipe)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process
