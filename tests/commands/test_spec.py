"""`everyway check`, `translate` and `replay` on TLA+, PlusCal and CSP#."""

import signal

from harness import CASES, EVERYWAY, ROOT, SpecTest

CYCLE = """VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 3
Spec == Init /\\ [][Next]_x /\\ WF_x(Next)
"""
ENDLESS = CYCLE.replace("(x + 1) % 3", "x + 1")
CHOICES = """Q() = a -> Q();
P() = a -> P() [] b -> Stop [] c -> (Q() \\ {a});
"""
ENDLESS_CSP = """var x = 0;
#define negative x < 0;
P() = up{x = x + 1} -> P();
Q() = up -> Q();
"""
COUNTER = "(* --algorithm A { variable x = 0; { a: x := x + 1 } } *)\n"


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

    def test_a_csp_model_as_windows_saves_it(self):
        (self.folder / "a b").mkdir()
        text = "// café\r\nP() = a -> Stop;\r\n#assert P() deadlockfree;\r\n"
        (self.folder / "a b" / "my model.csp").write_bytes(text.encode("utf-8-sig"))
        finding = self.check("a b/my model.csp")["findings"][0]
        self.assertEqual((finding["kind"], finding["file"]), ("deadlock", "a b/my model.csp"))
        self.assertEqual(finding["trace"][-1]["line"], 2)

    def test_a_csp_step_has_the_line_of_the_process_that_takes_it(self):
        text = "Q = a -> Q;\nP = a -> R;\nR = b -> Q;\n#assert P refines Q;"
        trace = self.check(self.model(text))["findings"][0]["trace"]
        self.assertEqual([step["line"] for step in trace[1:]], [2, 3])

    def test_a_configuration_as_windows_saves_it(self):
        text = "\\* café\r\nSPECIFICATION Spec\r\nINVARIANT Small\r\n"
        (self.folder / "my model.cfg").write_bytes(text.encode("utf-8-sig"))
        path = self.folder / self.module(CYCLE + "Small == x < 2")
        result = self.check(path, "--config", "my model.cfg", "--engine", "native")
        self.assertEqual(result["findings"][0]["kind"], "invariant")

    def test_an_alias_replaces_the_states_of_a_trace(self):
        body = CYCLE + "Small == x < 2\nShown == [double |-> 2 * x, next |-> x']"
        trace = self.check(self.module(body, "INVARIANT Small ALIAS Shown"))["findings"][0]["trace"]
        shown = [(step["state"]["double"], step["state"]["next"]) for step in trace]
        self.assertEqual(shown, [(0, 1), (2, 2), (4, 2)])
        self.assertNotIn("x", trace[0]["state"])


class Replays(SpecTest):
    def assert_replays(self, *arguments):
        found = self.check(*arguments, "--trace", "bug.trace")
        self.assertEqual(found["verdict"], "violated")
        self.assertEqual(self.result("replay", "bug.trace")["findings"], found["findings"])
        return found["findings"][0]

    def test_each_kind_of_search_replays(self):
        for claims, *options in [
            ("INVARIANT Small",),
            ("INVARIANT Small", "--random", "3", "--seed", "7"),
            ("INVARIANT Small", "--engine", "native"),
            ("PROPERTY Leaves",),
            ("PROPERTY Leaves", "--engine", "native"),
        ]:
            with self.subTest(claims=claims, options=options):
                name = self.module(CYCLE + "Small == x < 2\nLeaves == <>(x = 5)", claims)
                self.assert_replays(name, *options)

    def test_a_lasso_that_stutters_replays(self):
        body = CYCLE.replace("WF_x(Next)", "WF_x(x = 0 /\\ Next)") + "Ends == <>(x = 2)"
        finding = self.assert_replays(self.module(body, "PROPERTY Ends"))
        self.assertEqual([step["state"]["x"] for step in finding["trace"]], [0, 1])
        report = self.run_tool(EVERYWAY, "replay", "bug.trace").stdout
        self.assertIn(b"nothing more happens", report)

    def test_each_kind_of_csp_assertion_replays(self):
        for assertion in "deadlockfree", "refines Q()", "|= []<> b", "|= [] !b", "divergencefree":
            with self.subTest(assertion):
                self.assert_replays(self.model(f"{CHOICES}#assert P() {assertion};"))

    def test_a_changed_specification_is_refused(self):
        other = self.folder / "Other.tla"
        other.write_text("---- MODULE Other ----\nMost == 2\n====\n")
        name = self.module(CYCLE + "INSTANCE Other\nSmall == x < Most", "INVARIANT Small")
        model = self.model(CHOICES + "#assert P() deadlockfree;")
        for checked, changed in (name, name), (name, other.name), (model, model):
            with self.subTest(changed):
                self.assert_replays(checked)
                path = self.folder / changed
                path.write_text(path.read_text().replace("\n", "\n\n", 1))
                self.assert_error(self.result("replay", "bug.trace"), "changed")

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
            for engine in "auto", "native":
                with self.subTest(options, engine=engine):
                    result = self.check(self.module(body), "--engine", engine, *options)
                    self.assertEqual(result["verdict"], "incomplete")

    def test_a_property_that_is_cut_short_never_holds(self):
        name = self.module(ENDLESS + "Positive == <>[](x > 0)", "PROPERTY Positive")
        for limit in ("--max-time", "0.1"), ("--max-memory", "1M"):
            with self.subTest(limit):
                self.assertEqual(self.check(name, *limit)["verdict"], "incomplete")

    def test_a_csp_assertion_that_is_cut_short_is_undecided(self):
        for assertion in "deadlockfree", "reaches negative", "refines Q()", "|= []<> up":
            name = self.model(f"{ENDLESS_CSP}#assert P() {assertion};")
            for limit in ("--max-time", "0.1"), ("--max-memory", "1M"):
                with self.subTest(assertion, limit=limit):
                    result = self.check(name, *limit)
                    self.assertEqual(result["verdict"], "incomplete")
                    self.assertIsNone(result["assertions"][0]["valid"])

    def test_progress_is_shown_and_an_interrupt_ends_the_search(self):
        for name in self.module(ENDLESS), self.model(ENDLESS_CSP + "#assert P() deadlockfree;"):
            with self.subTest(name):
                process = self.start(name, "--max-time", "20")
                self.assertIn(b"queued", process.stderr.readline())
                process.send_signal(signal.SIGINT)
                self.assertIn(b"interrupted", process.communicate()[0])
                self.assertEqual(process.returncode, 3)

    def test_large_inputs_are_checked(self):
        # Only the slow unwinder finds a suppressed function inside GLib.
        suppressions = ROOT / "tests" / "commands" / "interning.supp"
        self.set_environment(
            ASAN_OPTIONS="fast_unwind_on_malloc=0",
            LSAN_OPTIONS=f'print_suppressions=0:suppressions="{suppressions}"',
        )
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
