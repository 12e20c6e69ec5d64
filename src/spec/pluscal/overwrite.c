#include "spec/pluscal/overwrite.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *after_line(const char *at) {
  at += strcspn(at, "\r\n");
  return at + (*at == '\r' && at[1] == '\n' ? 2 : *at != '\0');
}

// The lines that are kept come in the file's order.
static GString *merge_lines(const char *old, const Source *source) {
  GString *bytes = g_string_new("");
  const char *ending = "\n", *at = source->text;
  size_t ending_length = 1;
  int line = 1;
  for (const int *origin = source->origins; *at; origin++, at = after_line(at)) {
    if (*origin < 0) {
      g_string_append_len(bytes, at, (gssize)strcspn(at, "\n"));
      g_string_append_len(bytes, ending, (gssize)ending_length);
      continue;
    }
    for (; line < *origin; line++)
      old = after_line(old);
    ending = old + strcspn(old, "\r\n");
    ending_length = after_line(old) - ending;
    g_string_append_len(bytes, old, after_line(old) - old);
  }
  return bytes;
}

static bool fill(int file, const GString *bytes, const struct stat *status) {
  for (size_t done = 0; done < bytes->len;) {
    ssize_t written = write(file, bytes->str + done, bytes->len - done);
    if (written < 0 && errno != EINTR)
      return false;
    done += MAX(written, 0);
  }
  // Only a privileged user can give a file away.
  if (fchown(file, status->st_uid, status->st_gid) && errno != EPERM && errno != EINVAL)
    return false;
  return !fchmod(file, status->st_mode & ALLPERMS) && !fsync(file);
}

// Returns 0, or the number of the error.
static int replace(const char *path, const GString *bytes) {
  g_autofree char *target = realpath(path, NULL);
  struct stat status;
  if (!target || stat(target, &status) || access(target, W_OK))
    return errno;
  g_autofree char *temporary = g_strconcat(target, ".XXXXXX", NULL);
  int file = mkostemp(temporary, O_CLOEXEC);
  if (file < 0)
    return errno;
  int error = fill(file, bytes, &status) && !rename(temporary, target) ? 0 : errno;
  close(file);
  if (error)
    unlink(temporary);
  return error;
}

static bool back_up(const char *path, const char *old, Result *result) {
  int stem = (int)strlen(path) - (g_str_has_suffix(path, ".tla") ? (int)strlen(".tla") : 0);
  const char *name = arena_print(&result->arena, "%.*s.old", stem, path);
  int file;
  for (int number = 2;
       (file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)) < 0 && errno == EEXIST;
       number++)
    name = arena_print(&result->arena, "%.*s.old%d", stem, path, number);
  g_autoptr(GString) bytes = g_string_new(old);
  struct stat status;
  bool is_saved = file >= 0 && !stat(path, &status) && fill(file, bytes, &status);
  int error = errno;
  if (file >= 0)
    close(file);
  if (!is_saved)
    return result_error(result, (Place){.file = path}, "cannot save a copy of this file as %s: %s",
                        name, g_strerror(error));
  result_note(result,
              "%s: the old translation may have had changes made by hand, so the file as it was is "
              "saved as %s",
              path, name);
  return true;
}

bool overwrite_file(const Source *source, bool needs_backup, Result *result) {
  const char *path = source->path;
  Place place = {.file = path};
  g_autofree char *old = NULL;
  g_autoptr(GError) failure = NULL;
  if (!g_file_get_contents(path, &old, NULL, &failure))
    return result_error(result, place, "%s", failure->message);
  g_autoptr(GString) bytes = merge_lines(old, source);
  if (!strcmp(old, bytes->str))
    return true;
  if (needs_backup && !access(path, W_OK) && !back_up(path, old, result))
    return false;
  int error = replace(path, bytes);
  return !error || result_error(result, place, "cannot write this file: %s", g_strerror(error));
}
