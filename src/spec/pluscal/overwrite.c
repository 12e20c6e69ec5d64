#include "spec/pluscal/overwrite.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *after_lines(const char *at, int count) {
  for (; count > 0 && *at; count--) {
    at += strcspn(at, "\r\n");
    at += *at == '\r' && at[1] == '\n' ? 2 : *at != '\0';
  }
  return at;
}

static GString *splice_lines(const char *old, int first, int count, const char *text) {
  const char *before = after_lines(old, first - 2), *start = after_lines(before, 1);
  const char *ending = before + strcspn(before, "\r\n");
  GString *bytes = g_string_new_len(old, start - old);
  for (; *text; text++)
    if (*text == '\n')
      g_string_append_len(bytes, ending, start - ending);
    else
      g_string_append_c(bytes, *text);
  return g_string_append(bytes, after_lines(start, count));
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

bool overwrite_lines(const char *path, int first, int count, const char *text, Result *result) {
  Place place = {.file = path};
  g_autofree char *old = NULL;
  g_autoptr(GError) failure = NULL;
  if (!g_file_get_contents(path, &old, NULL, &failure))
    return result_error(result, place, "%s", failure->message);
  g_autoptr(GString) bytes = splice_lines(old, first, count, text);
  int error = strcmp(old, bytes->str) ? replace(path, bytes) : 0;
  return !error || result_error(result, place, "cannot write this file: %s", g_strerror(error));
}
