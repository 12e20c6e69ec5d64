"""Compiling specifications: the compiler, the cache, and text that looks like C."""

import json
import os
import shlex
import signal
import time
from itertools import pairwise
from pathlib import Path

from harness import SpecTest

SMALL = """VARIABLE x
Spec == x = 0 /\\ [][x' = (x + 1) % 7]_x
"""
# Nearly all of its time goes into evaluation, so `--engine auto` compiles it.
BUSY = """VARIABLE x
Spec == x = 0 /\\ [][x' = x + 1 /\\ \\A i \\in 1..2000 : (x + i) % 7 < 7]_x
"""
BUSY_STATES = 10000
FINITE = BUSY.replace("x + 1", f"(x + 1) % {BUSY_STATES}")
PATIENCE_SECONDS = 30


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class NativeTest(SpecTest):
    def setUp(self):
        super().setUp()
        self.cache = self.cache_home / "everyway" / "native"
        self.calls = self.folder / "calls"

    def entries(self):
        return sorted(self.cache.glob("*"))

    def compiler(self, script):
        """Put a `cc` first on the path, which leaves its process id in `self.calls`."""
        path = self.folder / "bin" / "cc"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\necho $$ >>{shlex.quote(str(self.calls))}\n{script}\n")
        path.chmod(0o755)
        self.set_environment(PATH=f"{path.parent}:{os.environ['PATH']}")

    def started(self):
        return self.calls.read_text().split() if self.calls.exists() else []

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def finish(self, process):
        output, errors = process.communicate(timeout=PATIENCE_SECONDS)
        self.assertNotRegex(errors, rb"Sanitizer|: runtime error: ")
        return json.loads(output)

    def assert_holds(self, result, states, is_compiled):
        self.assertEqual(result["verdict"], "holds", result["errors"])
        self.assertEqual(result["stats"]["states"], states)
        self.assertEqual(result["stats"]["compiled"] > 0, is_compiled)

    def assert_compiles(self):
        self.assert_holds(self.check(self.module(SMALL), "--engine", "native"), 7, True)


class Compilers(NativeTest):
    def assert_only_native_fails(self):
        self.assert_holds(self.check(self.module(FINITE)), BUSY_STATES, False)
        self.assert_error(self.check("M.tla", "--engine", "native"), "C compiler")
        self.assertEqual(self.entries(), [])

    def slow_compiler(self):
        """It has a child of its own, as a compiler's driver does."""
        self.compiler(f"sleep 200 &\necho $! >>{shlex.quote(str(self.calls))}\nwait")

    def assert_nothing_is_left(self):
        self.wait_until(lambda: not any(map(is_running, self.started())))
        self.assertEqual(self.entries(), [])

    def test_no_compiler(self):
        self.set_environment(PATH=self.folder)
        self.assert_only_native_fails()

    def test_a_failing_compiler_is_tried_once_in_each_check(self):
        self.compiler("echo nonsense; exit 1")
        self.assert_only_native_fails()
        self.assertEqual(len(self.started()), 2)

    def test_a_compiler_that_makes_no_library(self):
        self.compiler('for last; do :; done; echo nonsense >"$last"')
        self.assert_only_native_fails()

    def test_clang(self):
        self.compiler('exec clang "$@"')
        self.assert_compiles()
        self.assertEqual(len(self.started()), 1)

    def test_the_interpreter_calls_no_compiler(self):
        self.compiler("exit 1")
        result = self.check(self.module(FINITE), "--engine", "interpreter")
        self.assert_holds(result, BUSY_STATES, False)
        self.assertEqual(self.started(), [])

    def test_no_search_waits_for_a_slow_compiler(self):
        self.slow_compiler()
        self.assert_holds(self.check(self.module(SMALL)), 7, False)
        self.assert_holds(self.check(self.module(FINITE)), BUSY_STATES, False)
        self.assertTrue(self.started())
        self.assert_nothing_is_left()

    def interrupt_a_slow_compiler(self, engine):
        self.slow_compiler()
        process = self.start("--json", self.module(BUSY), "--engine", engine)
        self.wait_until(lambda: len(self.started()) == 2)
        process.send_signal(signal.SIGINT)
        self.assertEqual(self.finish(process)["verdict"], "incomplete")
        self.assert_nothing_is_left()

    def test_an_interrupt_ends_a_compiler_in_the_background(self):
        self.interrupt_a_slow_compiler("auto")

    def test_an_interrupt_ends_a_compiler_that_is_waited_for(self):
        self.interrupt_a_slow_compiler("native")

    def test_the_time_limit_ends_a_compiler_that_is_waited_for(self):
        self.slow_compiler()
        process = self.start("--json", self.module(SMALL), "--engine", "native", "--max-time", "1")
        self.assertEqual(self.finish(process)["verdict"], "incomplete")
        self.assert_nothing_is_left()

    def test_code_is_compiled_in_the_background(self):
        process = self.start("--json", self.module(BUSY))
        self.wait_until(lambda: any(self.cache.glob("*.so")))
        process.send_signal(signal.SIGINT)
        self.assertGreater(self.finish(process)["stats"]["compiled"], 0)

    def test_code_that_arrives_during_a_search_changes_no_count(self):
        self.assert_holds(self.check(self.module(FINITE), "--engine", "native"), BUSY_STATES, True)
        self.assert_holds(self.check("M.tla", "--workers", "2"), BUSY_STATES, True)


class Cache(NativeTest):
    def test_an_entry_is_used_again(self):
        self.assert_compiles()
        entries = self.entries()
        self.compiler("exit 1")
        self.assert_compiles()
        self.assertEqual((self.started(), self.entries(), len(entries)), ([], entries, 1))
        self.assertEqual(self.files(), ["M.tla", "bin"])

    def test_a_changed_specification_does_not_run_the_old_code(self):
        for states in 7, 8, 7:
            name = self.module(SMALL.replace("7", str(states)))
            self.assert_holds(self.check(name, "--engine", "native"), states, True)

    def test_an_entry_holds_no_value_of_an_earlier_check(self):
        body = "CONSTANT Good\n" + SMALL + 'Fine == [a |-> x, b |-> "b"] \\notin Good'
        name = self.module(body, "INVARIANT Fine")
        for text, verdict in ("c", "holds"), ("b", "violated"), ("d", "holds"):
            constant = f'-DGood={{[a |-> 3, b |-> "{text}"]}}'
            self.assertEqual(self.check(name, constant, "--engine", "native")["verdict"], verdict)

    def test_a_damaged_entry_is_replaced(self):
        self.assert_compiles()
        good = self.entries()[0].read_bytes()
        half = len(good) // 2
        for damaged in b"", good[:half], good[:4096] + b"\xcc" * (len(good) - 4096):
            self.entries()[0].write_bytes(damaged)
            self.assert_compiles()
            self.assertEqual([entry.stat().st_size for entry in self.entries()], [len(good)])
            self.assertNotEqual(self.entries()[0].read_bytes(), damaged)

    def test_what_was_used_longest_ago_goes_first(self):
        self.cache.mkdir(0o700, parents=True)
        for age in 1, 2, 3:
            path = self.cache / f"{age}.so"
            path.touch()
            os.truncate(path, 100 << 20)
            os.utime(path, (time.time() - 1000 * age,) * 2)
        self.assert_compiles()
        self.assertEqual({entry.name for entry in self.cache.glob("?.so")}, {"1.so", "2.so"})
        self.assertEqual(len(self.entries()), 3)

    def test_checks_share_it_at_the_same_time(self):
        name = self.module(SMALL)
        for process in [self.start("--json", name, "--engine", "native") for _ in range(6)]:
            self.assert_holds(self.finish(process), 7, True)
        self.assertEqual({entry.suffix for entry in self.entries()}, {".so"})
        self.compiler("exit 1")
        self.assert_compiles()

    def test_a_folder_that_cannot_be_made_is_done_without(self):
        # Permissions would not stop the superuser, but a file in the way does.
        (self.cache_home / "everyway").touch()
        scratch = self.folder / "scratch"
        scratch.mkdir()
        self.set_environment(TMPDIR=scratch)
        self.assert_compiles()
        self.assertEqual(list(scratch.iterdir()), [])
        scratch.rmdir()
        self.assert_holds(self.check(self.module(FINITE)), BUSY_STATES, False)

    def test_a_folder_that_others_can_write_to_is_not_trusted(self):
        self.assert_compiles()
        self.cache.chmod(0o777)
        self.compiler("exit 1")
        self.assert_error(self.check("M.tla", "--engine", "native"), "C compiler")


class TextLikeC(NativeTest):
    def trace_of(self, name):
        slow = self.check(name, "--engine", "interpreter")
        fast = self.check(name, "--engine", "native")
        self.assertEqual(fast["verdict"], "violated", fast["errors"])
        self.assertEqual(fast["findings"], slow["findings"])
        self.assertGreater(fast["stats"]["compiled"], 0)
        return [step["state"] for step in fast["findings"][0]["trace"]]

    def test_strings_keep_their_meaning(self):
        texts = ['"', "\\", '\\"', "*/", "/*", "//", "??/", "??)", "%n%s", "a\n#error b\n", "\t\r"]
        texts += ['"); return 0; ("', "\\0", "'", "é"]
        literals = [json.dumps(text, ensure_ascii=False) for text in texts]
        steps = "".join(
            f"  \\/ x = {old} /\\ x' = {new} /\\ f' = [k \\in {{x'}} |-> x \\o {new}]\n"
            for old, new in pairwise(literals)
        )
        body = f"INSTANCE Sequences\nVARIABLES x, f\nNext ==\n{steps}"
        body += f"Spec == x = {literals[0]} /\\ f = 0 /\\ [][Next]_<<x, f>>"
        states = self.trace_of(self.module(body))
        self.assertEqual([state["x"] for state in states], texts)
        joined = [{new: old + new} for old, new in pairwise(texts)]
        self.assertEqual([state["f"] for state in states[1:]], joined)

    def test_names_keep_their_meaning(self):
        body = """VARIABLES int, slots
return(t0, node) == [while |-> t0 + node, __LINE__ |-> t0]
a // b == a + 2 * b
1st == int < 2 /\\ int' = int + 1 /\\ \\E v0 \\in {int} : slots' = return(v0, 1 // int)
Spec == int = 0 /\\ slots = 0 /\\ [][1st]_<<int, slots>>"""
        last = self.trace_of(self.module(body))[-1]
        self.assertEqual(last, {"int": 2, "slots": {"while": 4, "__LINE__": 1}})

    def test_csp_names_keep_their_meaning(self):
        model = """var slots = 0;
var t0 = 1;
main() = [slots < 2] goto{slots = slots + 1; t0 = t0 * 3} -> main();
#assert main() deadlockfree;"""
        self.assertEqual(self.trace_of(self.model(model))[-1], {"slots": 2, "t0": 9})

    def test_the_names_of_folders_are_not_read_as_code(self):
        folder = self.folder / '*/ "??/ \\ %n\n$(a)'
        folder.mkdir(parents=True)
        (self.folder / self.module(SMALL)).rename(folder / "M.tla")
        self.set_environment(XDG_CACHE_HOME=folder)
        self.assert_holds(self.check(folder / "M.tla", "--engine", "native"), 7, True)
