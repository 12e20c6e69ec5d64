"""The forms in which a program, and what it reads, reach `check`."""

import os

from harness import CASES, EVERYWAY, CommandTest


class Sources(CommandTest):
    def test_many_files_in_two_languages(self):
        (self.folder / "twice.cpp").write_text('extern "C" int twice(int n) { return 2 * n; }\n')
        main = self.program('int twice(int);\nprintf("%d;", twice(rank + OFFSET));')
        result = self.check("-n", "2", main, "twice.cpp", "-D", "OFFSET=1", "-std=c++17", "-lm")
        self.assertEqual(result["outputs"], ["2;4;"])

    def test_as_windows_saves_them(self):
        name = self.program("\tassert(rank == 0); // ünïcödé", "my program.c")
        path = self.folder / name
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        finding = self.check("-n", "2", name)["findings"][0]
        self.assertEqual((finding["file"], finding["line"]), (name, 9))

    def test_compile_error_is_the_compilers_own(self):
        name = self.program("undeclared = 1;")
        error = self.check("-n", "1", name)["errors"][0]
        self.assertEqual((error["file"], error["line"], error["column"]), (name, 9, 1))
        process = self.run_tool(EVERYWAY, "check", "-n", "1", name)
        self.assertEqual(process.returncode, 2)
        self.assertIn(b"program.c:9:1: error: ", process.stderr)

    def test_ndebug_and_optimisation_are_stated(self):
        result = self.check("-n", "1", "-DNDEBUG", "-O2", self.program("assert(0);"))
        self.assertEqual(result["verdict"], "holds")
        self.assertIn("-DNDEBUG", " ".join(result["notes"]))
        self.assertIn("-O2", " ".join(result["assumptions"]))

    def test_clang(self):
        environment = {**os.environ, "EVERYWAY_CC": "clang"}
        result = self.check("-n", "2", self.program("assert(rank == 0);"), env=environment)
        self.assertEqual(result["findings"][0]["line"], 9)

    def test_standard_input_is_read_once_and_goes_to_rank_0(self):
        name = self.program(
            """for (int i = 0; i < 2 && !rank; i++)
                 MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
               if (rank) MPI_Send(&rank, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
               long sum = 0;
               while (scanf("%d", &value) == 1) sum += value;
               printf("%ld %s;", sum, argv[1]);"""
        )
        result = self.check("-n", "3", name, "--", "-n", stdin=b"1\n" * 100000)
        self.assertEqual(result["outputs"], ["100000 -n;0 -n;0 -n;"])
        self.assertEqual(result["stats"]["executions"], 2)

    def test_refusals_name_their_cause(self):
        texts = {"a.rs": "Rust", "A.java": "Java", "a.go": "Go", "a.txt": "neither"}
        for name, text in texts.items():
            (self.folder / name).write_text("text")
            self.assert_error(self.check("-n", "2", name), text)
        self.assert_error(self.check("-n", "2", "missing.c"), "No such file")
        self.assert_error(self.check(self.program("")), "-n")
        self.assert_error(self.check("-n", "0", "program.c"), "from 1 to 1024")
        self.assert_error(self.check("-n", "2", "program.c", "100"), "after `--`")
        self.assert_error(self.check("-n", "2", "program.c", "--ignore", "leaks"), "kind")
        self.assert_error(self.check("-n", "2", "program.c", "--colour"), "--colour")
        self.assert_error(self.check("-n", "2", "program.c", "--config", "M.cfg"), "specification")


class Executables(CommandTest):
    def test_wrapper_builds_what_runs_alone_and_can_be_checked(self):
        name = self.program('printf("%d", rank); assert(rank < 2);')
        self.succeed(EVERYWAY, "cc", "-c", name)
        self.succeed(EVERYWAY, "cc", "program.o", "-o", "program")
        self.assertEqual(self.succeed("./program"), "0")
        self.assertEqual(self.check("-n", "2", "program")["outputs"], ["01"])
        self.assertEqual(self.check("-n", "3", "program")["findings"][0]["line"], 9)

    def test_built_with_mpich(self):
        self.succeed("mpicxx.mpich", self.copy(CASES / "mpi" / "cxx_bindings.cpp"), "-o", "program")
        result = self.check("-n", "3", "./program")
        self.assertEqual(result["stats"]["outputs"], 2)
        self.assertIn("-g", " ".join(result["notes"]))

    def test_cmake_finds_mpi_through_the_wrapper(self):
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.10)\nproject(p C)\nfind_package(MPI REQUIRED)\n"
            f"add_executable(p {self.program('')})\ntarget_link_libraries(p MPI::MPI_C)\n"
        )
        for setting in ("CMAKE_C_COMPILER", "MPI_C_COMPILER"):
            self.succeed("cmake", "-B", setting, f"-D{setting}={EVERYWAY}-cc")
            self.succeed("cmake", "--build", setting)
            self.assertEqual(self.check("-n", "2", f"{setting}/p")["verdict"], "holds")

    def test_open_mpi_is_refused_with_the_way_to_rebuild(self):
        (self.folder / "library.c").write_text("int ompi_mpi_comm_world;\n")
        (self.folder / "main.c").write_text(
            "extern int ompi_mpi_comm_world;\nint main(void) { return ompi_mpi_comm_world; }\n"
        )
        self.succeed("cc", "-shared", "-fPIC", "library.c", "-o", "libmpi.so.40")
        self.succeed("cc", "main.c", "./libmpi.so.40", "-o", "program")
        self.assert_error(self.check("-n", "2", "program"), "Open MPI")
        self.assert_error(self.check("-n", "2", "program"), "everyway cc")

    def test_a_library_cannot_write_before_main(self):
        (self.folder / "library.c").write_text(
            "#include <stdio.h>\nFILE *own_log;\n"
            '__attribute__((constructor)) void start(void) { own_log = fopen("log", "w"); }\n'
        )
        self.succeed("cc", "-shared", "-fPIC", "library.c", "-o", "library.so")
        name = self.program('extern FILE *own_log; assert(fputs("text", own_log) >= 0);')
        self.succeed(EVERYWAY, "cc", name, "./library.so", "-o", "program")
        self.assertEqual(self.check("-n", "2", "program")["verdict"], "holds")
        self.assertFalse((self.folder / "log").exists())
        (self.folder / "library.so").unlink()
        self.assert_error(self.check("-n", "2", "program"), "library.so")
