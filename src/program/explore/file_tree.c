#include "program/explore/file_tree.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

static void free_inode(void *context) {
  Inode *inode = context;
  if (inode->content)
    g_string_free(inode->content, true);
  g_free(inode);
}

void file_tree_init(FileTree *tree) {
  *tree = (FileTree){g_string_chunk_new(4096), g_hash_table_new(g_str_hash, g_str_equal),
                     g_hash_table_new(NULL, NULL), g_ptr_array_new_with_free_func(free_inode)};
}

void file_tree_reset(FileTree *tree) {
  g_hash_table_remove_all(tree->names);
  g_ptr_array_set_size(tree->inodes, 0);
}

void file_tree_free(FileTree *tree) {
  g_ptr_array_unref(tree->inodes);
  g_hash_table_unref(tree->names);
  g_hash_table_unref(tree->resolved);
  g_string_chunk_free(tree->paths);
}

static const char *kept(FileTree *tree, char *path) {
  const char *name = g_string_chunk_insert_const(tree->paths, path);
  g_free(path);
  return name;
}

static const char *resolve_all_but_last(FileTree *tree, const char *path) {
  g_autofree char *trimmed = g_strdup(path);
  for (size_t length = strlen(trimmed); length > 1 && trimmed[length - 1] == '/'; length--)
    trimmed[length - 1] = 0;
  g_autofree char *folder = g_path_get_dirname(trimmed), *last = g_path_get_basename(trimmed);
  return kept(tree, g_canonicalize_filename(
                        last, strlen(folder) > 1 ? file_tree_resolve(tree, folder, true) : "/"));
}

// A run cannot make links, so the real file system decides where they lead.
const char *file_tree_resolve(FileTree *tree, const char *path, bool follows_last_link) {
  if (!follows_last_link)
    return resolve_all_but_last(tree, path);
  const char *name = g_hash_table_lookup(tree->resolved, path);
  if (name)
    return name;
  name = resolve_all_but_last(tree, path);
  char *real = realpath(name, NULL);
  name = real ? kept(tree, real) : name;
  g_hash_table_insert(tree->resolved, g_string_chunk_insert_const(tree->paths, path), (char *)name);
  return name;
}

const char *file_tree_parent(FileTree *tree, const char *name) {
  return kept(tree, g_path_get_dirname(name));
}

const char *file_tree_listing(FileTree *tree, const char *folder) {
  return kept(tree, g_strconcat(folder, "/", NULL));
}

Inode *file_tree_create(FileTree *tree, InodeType type) {
  Inode *inode = g_new(Inode, 1);
  *inode = (Inode){type, NULL, type == INODE_FILE ? g_string_new("") : NULL, true, true};
  g_ptr_array_add(tree->inodes, inode);
  return inode;
}

void file_tree_bind(FileTree *tree, const char *name, Inode *inode) {
  g_hash_table_insert(tree->names, (char *)name, inode);
}

Inode *file_tree_find(FileTree *tree, const char *name) {
  Inode *inode = NULL;
  struct stat status;
  if (g_hash_table_lookup_extended(tree->names, name, NULL, (void **)&inode))
    return inode;
  if (lstat(name, &status) == 0) {
    mode_t mode = status.st_mode;
    inode = file_tree_create(tree, S_ISREG(mode)   ? INODE_FILE
                                   : S_ISDIR(mode) ? INODE_FOLDER
                                   : S_ISLNK(mode) ? INODE_LINK
                                                   : INODE_DEVICE);
    inode->real_path = name;
    inode->is_readable = access(name, R_OK) == 0;
    inode->is_writable = access(name, W_OK) == 0;
  }
  file_tree_bind(tree, name, inode);
  return inode;
}

GString *file_tree_edit(Inode *file, bool keeps_content) {
  g_autofree char *bytes = NULL;
  gsize size;
  if (!keeps_content)
    g_string_truncate(file->content, 0);
  else if (file->real_path && g_file_get_contents(file->real_path, &bytes, &size, NULL))
    g_string_append_len(file->content, bytes, (gssize)size);
  file->real_path = NULL;
  return file->content;
}

static int compare_names(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

GString *file_tree_list(FileTree *tree, const char *folder) {
  g_autoptr(GDir) real = g_dir_open(folder, 0, NULL);
  for (const char *name; real && (name = g_dir_read_name(real));)
    file_tree_find(tree, kept(tree, g_build_filename(folder, name, NULL)));
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, tree->names);
  for (void *name, *inode; g_hash_table_iter_next(&iterator, &name, &inode);)
    if (inode && name != folder && file_tree_parent(tree, name) == folder)
      g_ptr_array_add(names, name);
  g_ptr_array_sort(names, compare_names);
  static const char types[] = {DT_REG, DT_DIR, DT_LNK, DT_UNKNOWN};
  GString *list = g_string_new("");
  for (guint i = 0; i < names->len; i++) {
    const char *last = strrchr(names->pdata[i], '/') + 1;
    g_string_append_c(list, types[file_tree_find(tree, names->pdata[i])->type]);
    g_string_append_len(list, last, (gssize)strlen(last) + 1);
  }
  return list;
}
