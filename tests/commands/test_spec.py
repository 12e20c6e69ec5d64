"""`everyway check`, `translate` and `replay` on TLA+ and PlusCal."""

import signal
import subprocess

from harness import CASES, EVERYWAY, CommandTest

CYCLE = """VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\\ [][Next]_x /\\ WF_x(Next)
"""
ENDLESS = CYCLE.replace("(x + 1) % 3", "x + 1")
COUNTER = "(* --algorithm A { variable x = 0; { a: x := x + 1 } } *)\n"


class SpecTest(CommandTest):
    def module(self, body, claims=None):
        """Write M.tla, whose body starts at line 3, and a configuration if there are claims."""
        (self.folder / "M.tla").write_text(f"---- MODULE M ----\nEXTENDS Integers\n{body}\n====\n")
        if claims:
            (self.folder / "M.cfg").write_text(f"SPECIFICATION Spec\n{claims}\n")
        return "M.tla"

    def report(self, *arguments):
        process = self.run_tool(EVERYWAY, "check", *arguments)
        return (process.stdout + process.stderr).decode()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())


class Reports(SpecTest):
    def test_an_error_has_a_caret_under_its_character(self):
        report = self.report(self.module('A ≜ "é" ∧ zz'))
        self.assertIn('| A ≜ "é" ∧ zz\n      |           ^', report)

    def test_a_trace_shows_the_field_that_changed(self):
        body = CYCLE.replace("x = 0", "x = [a |-> 0, b |-> 7]")
        body = body.replace("(x + 1) % 3", "[x EXCEPT !.a = 1]")
        name = self.module(body + "Zero == x.a = 0", "INVARIANT Zero")
        self.assertIn("x.a = 1  (was 0)", self.report(name))

    def test_a_false_invariant_shows_its_witness(self):
        name = self.module(CYCLE + "Small == \\A i \\in 1..3 : i + x < 5", "INVARIANT Small")
        self.assertRegex(self.report(name), r"i \+ x < 5.*\n +i = 3")

    def test_a_lasso_shows_its_loop(self):
        name = self.module(CYCLE + "Leaves == <>(x = 5)", "PROPERTY Leaves")
        self.assertIn("leads back to state 1", self.report(name))

    def test_findings_can_be_collected_or_ignored(self):
        name = self.module(CYCLE + "A == x < 1\nB == x < 2", "INVARIANTS A B")
        self.assertEqual(len(self.check(name, "--keep-going")["findings"]), 2)
        self.assertIn("B", self.check(name, "--ignore", "invariant:A")["findings"][0]["message"])

    def test_a_module_is_found_in_another_folder(self):
        (self.folder / "a b").mkdir()
        (self.folder / "a b" / "Other.tla").write_text("---- MODULE Other ----\n====\n")
        name = self.module(CYCLE + "INSTANCE Other")
        self.assert_error(self.check(name), "-I")
        self.assertEqual(self.check(name, "-I", "a b")["verdict"], "holds")

    def test_each_way_of_saving_a_file_is_read(self):
        body = f"\\* café\n{COUNTER}Zero ==\t/\\ x >= 0\n\t/\\ x < 1"
        path = self.folder / self.module(body, "INVARIANT Zero")
        text = path.read_text()
        for data in text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("latin-1"):
            path.write_bytes(data)
            self.assertEqual(self.check(path.name)["findings"][0]["line"], 5)


class Replays(SpecTest):
    def test_each_kind_of_search_replays(self):
        for claims, *options in [
            ("INVARIANT Small",),
            ("INVARIANT Small", "--random", "3", "--seed", "7"),
            ("PROPERTY Leaves",),
        ]:
            with self.subTest(claims=claims, options=options):
                name = self.module(CYCLE + "Small == x < 2\nLeaves == <>(x = 5)", claims)
                found = self.check(name, "--trace", "bug.trace", *options)
                self.assertEqual(self.result("replay", "bug.trace")["findings"], found["findings"])
                self.assertEqual(found["verdict"], "violated")

    def test_a_changed_configuration_is_refused(self):
        self.check(self.module(CYCLE + "Small == x < 2", "INVARIANT Small"), "--trace", "bug.trace")
        (self.folder / "M.cfg").write_text("SPECIFICATION Spec\n")
        self.assert_error(self.result("replay", "bug.trace"), "changed")


class Limits(SpecTest):
    def test_a_search_that_is_cut_short_never_holds(self):
        for body, *options in [
            (ENDLESS, "--max-time", "0.1"),
            (ENDLESS, "--max-memory", "1M"),
            (CYCLE, "--random", "5", "--depth", "4"),
            ("ASSUME \\A a, b, c \\in 1..100000 : a + b + c > 0", "--max-time", "0.1"),
        ]:
            with self.subTest(options):
                self.assertEqual(self.check(self.module(body), *options)["verdict"], "incomplete")

    def test_progress_is_shown_and_an_interrupt_ends_the_search(self):
        command = [EVERYWAY, "check", self.module(ENDLESS), "--max-time", "20"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=self.folder, stdout=pipe, stderr=pipe) as process:
            self.assertIn(b"queued", process.stderr.readline())
            process.send_signal(signal.SIGINT)
            self.assertIn(b"interrupted", process.communicate()[0])
        self.assertEqual(process.returncode, 3)

    def test_large_inputs_are_checked(self):
        chain = "".join(f"D{i + 1} == D{i} + 1\n" for i in range(5000))
        doubling = "".join(f"D{i + 1}(a) == D{i}(a + a)\n" for i in range(50))
        for name, body in [
            ("conjuncts", "Good ==\n" + "".join(f" /\\ x # {i + 3}\n" for i in range(10000))),
            ("chain", f"D0 == x\n{chain}Good == D5000 > 0"),
            ("doubling", f"D0(a) == a\n{doubling}Good == D50(x) >= 0"),
        ]:
            with self.subTest(name):
                result = self.check(self.module(CYCLE + body, "INVARIANT Good"))
                self.assertEqual(result["verdict"], "holds")

    def test_endless_nesting_is_an_error(self):
        self.assert_error(self.check(self.module("A == " + "(" * 100000)), "nested")

    def test_a_long_trace_is_abridged(self):
        report = self.report(self.module(ENDLESS + "Small == x < 20000", "INVARIANT Small"))
        self.assertIn("x = 20000", report)
        self.assertLess(report.count("\n"), 1000)


class Translations(SpecTest):
    def translate(self, name="M.tla"):
        result = self.result("translate", name)
        self.assertEqual(result["errors"], [])
        return (self.folder / name).read_text(errors="replace"), " ".join(result["notes"])

    def edit(self, old, new):
        path = self.folder / "M.tla"
        self.assertIn(old, path.read_bytes())
        path.write_bytes(path.read_bytes().replace(old, new))

    def test_an_untouched_translation_is_replaced_without_a_backup(self):
        self.translate(self.module(COUNTER))
        self.edit(b"x := x + 1", b"x := x + 2")
        self.assertIn("is stale (", " ".join(self.check("M.tla")["notes"]))
        self.assertIn("x' = x + 2", self.translate()[0])
        self.assertEqual(self.files(), ["M.tla"])

    def test_additions_keep_their_bytes(self):
        self.translate(self.module(COUNTER))
        added = b"\\* caf\xe9\nZero == x = 0\n\\* END"
        self.edit(b"\\* END", added)
        self.edit(b"x := x + 1", b"x := x + 2")
        text, notes = self.translate()
        self.assertIn(added, (self.folder / "M.tla").read_bytes())
        self.assertIn("is kept", notes)
        self.assertEqual(self.translate()[0], text)
        self.assertEqual(self.files(), ["M.tla"])

    def test_each_edit_is_backed_up(self):
        self.translate(self.module(COUNTER))
        for backup, step in ("M.old", "5"), ("M.old2", "6"):
            self.edit(b"x' = x + 1", b"x' = x + " + step.encode())
            self.assertIn("by hand", " ".join(self.check("M.tla")["notes"]))
            self.assertIn(backup, self.translate()[1])
            self.assertIn(f"x' = x + {step}", (self.folder / backup).read_text())

    def test_the_official_checksums_go(self):
        begin = '\\* BEGIN TRANSLATION (chksum(pcal) = "e2175d78" /\\ chksum(tla) = "3a13e6d7")'
        text, _ = self.translate(self.module(f"{COUNTER}{begin}\n\\* END TRANSLATION"))
        self.assertIn("\\* BEGIN TRANSLATION\n", text)

    def test_every_module_is_translated(self):
        text, _ = self.translate(self.copy(CASES / "tla" / "pluscal" / "SeveralModules.tla"))
        self.assertEqual(text.count("\nSpec =="), 2)
