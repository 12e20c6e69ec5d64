#include "base/cache.h"

#include <glib/gstdio.h>
#include <unistd.h>

char *cache_folder(const char *name) {
  g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "everyway", name, NULL);
  GStatBuf status;
  if (g_mkdir_with_parents(path, 0700) || g_stat(path, &status) || status.st_uid != geteuid() ||
      status.st_mode & (S_IWGRP | S_IWOTH) || g_access(path, W_OK))
    return NULL;
  return g_steal_pointer(&path);
}

static GPtrArray *list(const char *folder, const char *prefix) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    if (g_str_has_prefix(name, prefix))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  return paths;
}

GPtrArray *cache_find(const char *folder, const char *prefix) {
  GPtrArray *paths = list(folder, prefix);
  for (guint i = 0; i < paths->len; i++)
    g_utime(paths->pdata[i], NULL);
  return paths;
}

void cache_remove(const char *path) {
  if (!g_remove(path))
    return;
  g_autoptr(GPtrArray) inside = list(path, "");
  for (guint i = 0; i < inside->len; i++)
    g_remove(inside->pdata[i]);
  g_rmdir(path);
}

typedef struct {
  const char *path;
  GStatBuf status;
} Entry;

static int compare_ages(const void *left, const void *right) {
  time_t one = ((const Entry *)left)->status.st_mtime,
         other = ((const Entry *)right)->status.st_mtime;
  return (one < other) - (one > other);
}

void cache_trim(const char *folder, uint64_t most_bytes) {
  g_autoptr(GPtrArray) paths = list(folder, "");
  g_autofree Entry *entries = g_new0(Entry, paths->len + 1);
  for (guint i = 0; i < paths->len; i++)
    g_lstat(entries[i].path = paths->pdata[i], &entries[i].status);
  qsort(entries, paths->len, sizeof *entries, compare_ages);
  uint64_t total = 0;
  for (guint i = 0; i < paths->len; i++)
    if ((total += entries[i].status.st_size) > most_bytes)
      cache_remove(entries[i].path);
}
