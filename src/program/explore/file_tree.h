// file_tree.h: names and contents of files, read from the real file system and changed in memory.
#pragma once

#include "base/arena.h"
#include "base/vector.h"

#include <glib.h>
#include <stdbool.h>

typedef enum { INODE_FILE, INODE_FOLDER, INODE_LINK, INODE_DEVICE } InodeType;

typedef struct {
  InodeType type;
  const char *real_path; // NULL if this run has made or changed it.
  GString *content;      // Of a file with no real path.
  bool is_readable, is_writable;
} Inode;

typedef struct {
  GStringChunk *paths;
  GHashTable *resolved; // From each path that was asked for to its one true name.
  GHashTable *names;    // From true names to inodes, or to NULL where there is nothing.
  GPtrArray *inodes;
} FileTree;

void file_tree_init(FileTree *tree);
void file_tree_reset(FileTree *tree);
void file_tree_free(FileTree *tree);

// These give true names, of which equal ones are equal pointers.
const char *file_tree_resolve(FileTree *tree, const char *path, bool follows_last_link);
const char *file_tree_parent(FileTree *tree, const char *name);
const char *file_tree_listing(FileTree *tree, const char *folder);

// Returns NULL if there is nothing of that name.
Inode *file_tree_find(FileTree *tree, const char *name);
void file_tree_bind(FileTree *tree, const char *name, Inode *inode);
Inode *file_tree_create(FileTree *tree, InodeType type);

// Makes the content of a file private, and returns it.
GString *file_tree_edit(Inode *file, bool keeps_content);

// The folder's names in order, each after its `d_type` and ended by a zero.
GString *file_tree_list(FileTree *tree, const char *folder);
