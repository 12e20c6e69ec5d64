// check: -n 2
// expect: holds executions=1 prints="a.txt b.txt"

// The program sees its own changes to files, and the user's folder sees none of them.
#include "../case.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_file(const char *path, const char *mode, const char *text) {
  FILE *file = fopen(path, mode);
  assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int starts_with(const char *path, long offset, const char *text) {
  char line[100] = "";
  FILE *file = fopen(path, "r");
  assert(file && fseek(file, offset, offset < 0 ? SEEK_END : SEEK_SET) == 0);
  assert(fgets(line, sizeof line, file) && fclose(file) == 0);
  return strncmp(line, text, strlen(text)) == 0;
}

static void change(void) {
  assert(starts_with("files.c", 0, "// check:"));
  write_file("files.c", "a", "added");
  assert(mkdir("out", 0777) == 0 && chdir("out") == 0);
  write_file("draft", "w", "first second");
  assert(truncate("draft", 5) == 0 && rename("draft", "../out/./b.txt") == 0);
  assert(rename("../crashes.c", "a.txt") == 0 && remove("../refusals.c") == 0);
  assert(!fopen("missing/file", "w") && errno == ENOENT);
  assert(rmdir("../out") != 0 && errno == ENOTEMPTY);
  FILE *temporary = tmpfile();
  assert(temporary && fputc('x', temporary) == 'x');
  rewind(temporary);
  assert(fgetc(temporary) == 'x');
}

static void inspect(void) {
  struct stat status;
  assert(starts_with("files.c", -5, "added") && starts_with("out/a.txt", 0, "// check:"));
  assert(stat("out/b.txt", &status) == 0 && status.st_size == 5);
  assert(access("refusals.c", F_OK) != 0 && access("crashes.c", F_OK) != 0);
  DIR *folder = opendir("out");
  for (struct dirent *entry; (entry = readdir(folder));)
    printf("%s ", entry->d_name);
  closedir(folder);
  assert(freopen("log", "w", stdout));
  printf("this goes to the log");
}

static void body(void) {
  if (rank == 0)
    change();
  MPI_Barrier(WORLD);
  if (rank == 1)
    inspect();
}
