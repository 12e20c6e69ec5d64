"""`--trace` and `everyway replay`."""

import json

from harness import CASES, ROOT, CommandTest


class Traces(CommandTest):
    def assert_replays(self, *arguments, stdin=b""):
        found = self.check("--trace", "bug.trace", *arguments, stdin=stdin)
        again = self.result("replay", "bug.trace")
        self.assertEqual(found["verdict"], "violated")
        self.assertEqual(again["findings"][0], found["findings"][0])
        self.assertEqual(again["stats"]["executions"], 1)

    def test_each_kind_of_choice_replays(self):
        for ranks, name in [
            ("3", "mixed_buffering.c"),
            ("5", "late_sender.c"),
            ("2", "cancel_receive.c"),
            ("2", "lone_test.c"),
            ("3", "waitany_order.c"),
            ("2", "communicator_leak.c"),
        ]:
            with self.subTest(name):
                self.assert_replays("-n", ranks, self.copy(CASES / "mpi" / name))

    def test_input_and_arguments_are_saved(self):
        name = self.program("assert(getchar() != 0xff || argv[1][1] != (char)0xfe);")
        self.assert_replays("-n", "1", name, "--", b"%\xfe", stdin=b"\xff")

    def test_a_changed_program_is_refused(self):
        self.check("-n", "2", "--trace", "bug.trace", self.program("assert(!rank);"))
        self.program("assert(rank);")
        self.assert_error(self.result("replay", "bug.trace"), "changed")

    def test_a_trace_never_overwrites_the_program(self):
        name = self.program("assert(0);")
        self.assert_error(self.check("-n", "1", "--trace", name, name), "overwrite")
        self.assertIn("assert(0)", (self.folder / name).read_text())

    def test_bad_traces_are_refused(self):
        self.check("-n", "3", "--trace", "good", self.copy(CASES / "mpi" / "waitany_order.c"))
        good = json.loads((self.folder / "good").read_text())
        for change, text in [
            ({"version": 2}, "newer"),
            ({"choices": [[1]]}, "damaged"),
            ({"choices": [[9, 9, 9, 9]]}, "no longer"),
            ({"choices": []}, "no longer"),
            ({"format": "other"}, "not a trace"),
        ]:
            (self.folder / "bad").write_text(json.dumps({**good, **change}))
            self.assert_error(self.result("replay", "bad"), text)

    def test_traces_of_every_released_version_open(self):
        stored = ROOT / "tests" / "traces"
        self.copy(stored / "choices.c")
        self.copy(stored / "stale_read.c")
        finding = self.result("replay", self.copy(stored / "version-1.trace"))["findings"][0]
        self.assertEqual(finding["output"], "source 2, index 1, polled 0, cancelled 1\n")
        result = self.result("replay", self.copy(stored / "version-1-threads.trace"))
        self.assertIn("loads 0 from `data`", result["findings"][0]["trace"][-1]["action"])

    def test_traces_of_specifications_of_every_released_version_open(self):
        for path in (ROOT / "tests" / "traces").iterdir():
            self.copy(path)
        for name, kind, levels in [
            ("version-1-safety.trace", "invariant", [0, 2, 3]),
            ("version-1-liveness.trace", "property", [0, 2]),
            ("version-1-csp.trace", "deadlock", [0, 2, 3]),
        ]:
            with self.subTest(name):
                (finding,) = self.result("replay", name)["findings"]
                self.assertEqual(finding["kind"], kind)
                self.assertEqual([step["state"]["level"] for step in finding["trace"]], levels)
