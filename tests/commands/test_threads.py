"""Programs with threads: how they are built, and how their findings are told."""

import os

from harness import CASES, EVERYWAY, CommandTest

STALE_READ = """#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
static atomic_int data, flag;
static void *sender(void *arg) {
  atomic_store_explicit(&data, 42, memory_order_relaxed);
  atomic_store_explicit(&flag, 1, memory_order_relaxed);
  return arg;
}
int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, sender, 0);
  if (atomic_load_explicit(&flag, memory_order_relaxed))
    assert(atomic_load_explicit(&data, memory_order_relaxed) == 42);
  return pthread_join(thread, 0);
}
"""


class ThreadTest(CommandTest):
    def case(self, name):
        self.copy(CASES / "threads" / "frame.h")
        return self.copy(CASES / "threads" / name)

    def stale_read(self, name="stale.c"):
        (self.folder / name).write_text(STALE_READ)
        return name

    def assert_finds(self, result, kind):
        self.assertEqual([finding["kind"] for finding in result["findings"]], [kind], result)
        return result["findings"][0]


class Findings(ThreadTest):
    def test_each_kind_replays(self):
        for kind, *arguments in [
            ("assertion", self.stale_read()),
            ("assertion", self.case("thread_options.c"), "--random", "200", "--", "lost"),
            ("crash", self.case("crash_on_one_schedule.c")),
            ("data-race", self.case("data_race.c")),
            ("data-race", self.case("spin_shapes.c"), "--memory-model", "tso",
             "-DSTORE=memory_order_release", "--", "dekker"),
            ("deadlock", self.case("condition_waits.c"), "--", "signal"),
            ("leak", self.case("heap_errors.c"), "--leaks", "--", "leak"),
            ("livelock", self.case("spin_forever.c")),
            ("memory", self.case("heap_errors.c"), "--", "double_free"),
        ]:
            with self.subTest(arguments):
                found = self.assert_finds(self.check("--trace", "bug.trace", *arguments), kind)
                again = self.result("replay", "bug.trace")
                self.assertEqual(again["findings"], [found])
                self.assertEqual(again["stats"]["executions"], 1)

    def test_a_stale_read_is_pointed_out(self):
        result = self.check(self.stale_read())
        trace = self.assert_finds(result, "assertion")["trace"]
        stale = [step for step in trace if "a stale read" in step["action"]]
        self.assertEqual([step["line"] for step in stale], [14])
        self.assertIn("`data`", stale[0]["action"])
        self.assertIn("does not happen under sc", " ".join(result["notes"]))

    def test_a_plain_interleaving_has_no_stale_read(self):
        result = self.check(self.case("crash_on_one_schedule.c"))
        self.assertNotIn("stale", str(self.assert_finds(result, "crash")["trace"]))
        self.assertIn("also happen under sc", " ".join(result["notes"]))

    def test_a_race_names_the_variable_and_both_places(self):
        finding = self.assert_finds(self.check(self.case("data_race.c")), "data-race")
        self.assertIn("`hits`", finding["message"])
        places = {(place["function"], place["line"]) for place in [finding, *finding["involved"]]}
        self.assertEqual(places, {("careful", 16), ("hasty", 28)})


class Builds(ThreadTest):
    def test_a_build_runs_alone_and_can_be_checked(self):
        self.succeed(EVERYWAY, "cc", "-g", "-pthread", "-c", self.case("thread_options.c"))
        self.succeed(EVERYWAY, "cc", "-pthread", "thread_options.o", "-o", "program")
        self.assertEqual(self.succeed("./program", "choose"), "0 0\n")
        self.assertEqual(self.check("program", "--", "choose")["stats"]["outputs"], 9)
        self.assert_finds(self.check("program", "--", "lost"), "assertion")

    def test_an_uninstrumented_executable_is_refused(self):
        self.succeed("cc", "-pthread", self.stale_read(), "-o", "program")
        self.assert_error(self.check("program"), "everyway cc")

    def test_a_path_with_spaces(self):
        (self.folder / "my sources").mkdir()
        name = self.stale_read("my sources/my program.c")
        finding = self.assert_finds(self.check("--trace", "my trace", name), "assertion")
        self.assertEqual((finding["file"], finding["line"]), (name, 14))
        self.assertEqual(self.result("replay", "my trace")["findings"], [finding])

    def test_clang(self):
        environment = {**os.environ, "EVERYWAY_CC": "clang"}
        result = self.check(self.stale_read(), env=environment)
        self.assertEqual(self.assert_finds(result, "assertion")["line"], 14)
        self.assert_finds(self.check(self.case("data_race.c"), env=environment), "data-race")
        result = self.check(self.case("data_race.c"), "-DFIXED", env=environment)
        self.assertEqual(result["outputs"], ["hits=2\n"])
