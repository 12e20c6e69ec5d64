#include "spec/library/outside.h"

#include "base/lock.h"
#include "spec/library/host.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

void outside_require_permission(const char *name, const char *deed) {
  if (!guest.host->allows_io)
    workspace_fail(FAILURE_UNSUPPORTED, "%s would %s; pass --allow-io to let it", name, deed);
}

const char *outside_path(Value name) {
  const char *path = value_string(name);
  return g_path_is_absolute(path) ? path
                                  : build_adopt(g_build_filename(guest.host->folder, path, NULL));
}

static const char *complaint_of(GError *error) {
  char *message = g_steal_pointer(&error->message);
  g_error_free(error);
  return build_adopt(message);
}

const char *outside_try_read(const char *path, const char *charset, char **text) {
  GError *error = NULL;
  char *bytes;
  gsize size;
  if (!g_file_get_contents(path, &bytes, &size, &error))
    return complaint_of(error);
  char *converted = g_convert(bytes, (gssize)size, "UTF-8", charset, NULL, &size, NULL);
  g_free(bytes);
  bool is_text = converted && g_utf8_validate_len(converted, size, NULL);
  *text = build_adopt(converted);
  return is_text ? NULL : build_adopt(g_strdup_printf("%s is not text in %s", path, charset));
}

// Returns 0 or an error number. The lock keeps what two workers write from mingling.
static int write_bytes(const char *path, int flags, const char *bytes, size_t size) {
  LOCKED(&guest.host->lock);
  int file = open(path, O_WRONLY | O_CLOEXEC | flags, 0666), error = 0;
  if (file < 0)
    return errno;
  for (size_t done = 0; done < size && !error;) {
    ssize_t written = write(file, bytes + done, size - done);
    if (written >= 0)
      done += written;
    else if (errno != EINTR)
      error = errno;
  }
  return close(file) && !error ? errno : error;
}

const char *outside_try_write(const char *path, const char *charset, int flags, const char *text) {
  assert(guest.host->allows_io);
  GError *error = NULL;
  gsize size;
  char *bytes = g_convert(text, -1, charset, "UTF-8", NULL, &size, &error);
  if (!bytes)
    return complaint_of(error);
  int number = write_bytes(path, flags, bytes, size);
  g_free(bytes);
  return number ? build_adopt(g_strdup_printf("cannot write %s: %s", path, g_strerror(number)))
                : NULL;
}

char *outside_read(const char *path) {
  char *text = NULL;
  const char *complaint = outside_try_read(path, "UTF-8", &text);
  if (complaint)
    VALUE_FAIL("%s", complaint);
  return text;
}

void outside_write(const char *path, int flags, const char *text) {
  const char *complaint = outside_try_write(path, "UTF-8", flags, text);
  if (complaint)
    VALUE_FAIL("%s", complaint);
}

char *outside_next_line(char **text) {
  workspace_poll();
  if (!*text || !**text)
    return NULL;
  char *line = strsep(text, "\n");
  if (g_str_has_suffix(line, "\r"))
    line[strlen(line) - 1] = 0;
  return line;
}
