#include "program/explore/files.h"

#include "program/explore/file_tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>

enum { LARGEST_FILE_GIB = 4 };

typedef struct {
  Inode *inode;
  const char *name;
  int flags;
} Handle;
typedef VECTOR(Handle) Handles;

struct Files {
  Exploration *exploration;
  History *history;
  FileTree tree;
  VECTOR(Handles) handles; // By actor.
};

// A request, with what it is about looked up.
typedef struct {
  Files *files;
  int actor;
  FileRequest request;
  const Blob *data;
  const char *name;
  Inode *inode;
  int open_flags;
} Job;

Files *files_new(Exploration *exploration, History *history) {
  Files *files = g_new0(Files, 1);
  files->exploration = exploration;
  files->history = history;
  file_tree_init(&files->tree);
  return files;
}

void files_reset(Files *files) {
  if (!files->handles.count)
    return;
  VECTOR_EACH(handles, &files->handles)
    VECTOR_FREE(handles);
  files->handles.count = 0;
  file_tree_reset(&files->tree);
}

void files_free(Files *files) {
  files_reset(files);
  file_tree_free(&files->tree);
  VECTOR_FREE(&files->handles);
  g_free(files);
}

static bool follows_last_link(FileRequest request) {
  return request.operation == FILE_OPEN ||
         (request.operation == FILE_STAT && !(request.flags & AT_SYMLINK_NOFOLLOW));
}

static Job job_of(Files *files, int actor, const Event *event) {
  Job job = {files, actor, *(const FileRequest *)event->body, .data = event->data};
  while (files->handles.count <= actor)
    VECTOR_PUSH(&files->handles, (Handles){0});
  if (job.data->size && job.request.operation != FILE_WRITE) {
    job.name = file_tree_resolve(&files->tree, job.data->bytes, follows_last_link(job.request));
    job.inode = file_tree_find(&files->tree, job.name);
  } else if (job.request.operation != FILE_READ_INPUT) {
    const Handle *handle = &files->handles.items[actor].items[job.request.handle];
    job.name = handle->name;
    job.inode = handle->inode;
    job.open_flags = handle->flags;
  }
  return job;
}

static const char *new_name_of(const Job *job) {
  return file_tree_resolve(&job->files->tree, job->data->bytes + strlen(job->data->bytes) + 1,
                           false);
}

static void add(Touches *touches, Touch touch) {
  touches->items[touches->count++] = touch;
}

static void touch_folder_of(Touches *touches, FileTree *tree, const char *name) {
  const char *folder = file_tree_parent(tree, name);
  add(touches, (Touch){folder, .reads = true, .start = -1});
  add(touches,
      (Touch){file_tree_listing(tree, folder), .writes = true, .commutes = true, .start = -1});
}

static void touch_by_opening(Touches *touches, const Job *job) {
  int flags = job->request.flags;
  bool is_sure = (flags & (O_CREAT | O_EXCL)) == O_CREAT, creates = !job->inode && flags & O_CREAT;
  add(touches, (Touch){job->name, !is_sure, is_sure || creates, is_sure, -1, 0});
  if (flags & O_TRUNC)
    add(touches, (Touch){job->name, .writes = true, .commutes = true, .end = INT64_MAX});
  if (creates)
    touch_folder_of(touches, &job->files->tree, job->name);
}

static void touch_by_naming(Touches *touches, const Job *job) {
  FileTree *tree = &job->files->tree;
  FileOperation operation = job->request.operation;
  bool changes = (operation == FILE_MAKE_FOLDER) == !job->inode;
  add(touches, (Touch){job->name, true, changes, false, -1, INT64_MAX});
  if (!changes)
    return;
  touch_folder_of(touches, tree, job->name);
  if (operation == FILE_RENAME) {
    add(touches, (Touch){new_name_of(job), false, true, false, -1, INT64_MAX});
    touch_folder_of(touches, tree, new_name_of(job));
  } else if (job->inode && job->inode->type == INODE_FOLDER) {
    add(touches, (Touch){file_tree_listing(tree, job->name), .reads = true, .start = -1});
  }
}

// stdio looks at the size of each file that it opens for writing. That does not count as reading.
Touches files_touched_by(Files *files, int actor, const Event *request) {
  Job job = job_of(files, actor, request);
  FileOperation operation = job.request.operation;
  int64_t offset = job.request.offset;
  Touches touches = {0};
  if (operation == FILE_OPEN)
    touch_by_opening(&touches, &job);
  else if (operation >= FILE_MAKE_FOLDER)
    touch_by_naming(&touches, &job);
  else if (operation == FILE_LIST)
    add(&touches, (Touch){file_tree_listing(&files->tree, job.name), .reads = true, .start = -1});
  else if (operation == FILE_WRITE && !(job.request.flags & O_APPEND))
    add(&touches,
        (Touch){job.name, .writes = true, .start = offset, offset + (int64_t)job.data->size});
  else if (operation == FILE_WRITE || operation == FILE_TRUNCATE)
    add(&touches, (Touch){job.name, .writes = true, .end = INT64_MAX});
  else if (operation != FILE_READ_INPUT)
    add(&touches, (Touch){job.name, .reads = true, .start = -1,
                          (job.open_flags & O_ACCMODE) == O_WRONLY ? -1 : INT64_MAX});
  return touches;
}

static Part outcome(int64_t result) {
  return (Part){{result, FILE_PRIVATE, 0}, NULL};
}

static Part with_bytes(const Job *job, Part answer, const void *bytes, size_t size) {
  answer.data = history_blob(job->files->history, bytes, size);
  return answer;
}

static Part describe(Job *job) {
  const Inode *inode = job->inode;
  if (!inode)
    return outcome(-ENOENT);
  const char *path = inode->real_path ? inode->real_path : job->name;
  FileType type = inode->real_path            ? FILE_UNCHANGED
                  : inode->type == INODE_FILE ? FILE_PRIVATE
                                              : FILE_PRIVATE_FOLDER;
  Part answer = {{g_str_hash(job->name), type, inode->content ? (int64_t)inode->content->len : 0},
                 NULL};
  return with_bytes(job, answer, path, strlen(path));
}

static int objection_to_new(FileTree *tree, const char *name) {
  const Inode *folder = file_tree_find(tree, file_tree_parent(tree, name));
  return !folder                        ? ENOENT
         : folder->type != INODE_FOLDER ? ENOTDIR
         : !folder->is_writable         ? EACCES
                                        : 0;
}

static int objection_to_open(const Job *job) {
  int flags = job->request.flags, access = flags & O_ACCMODE;
  const Inode *inode = job->inode;
  if (!inode)
    return flags & O_CREAT ? objection_to_new(&job->files->tree, job->name) : ENOENT;
  if ((flags & (O_CREAT | O_EXCL)) == (O_CREAT | O_EXCL))
    return EEXIST;
  if (inode->type == INODE_LINK || inode->type == INODE_DEVICE)
    return inode->type == INODE_LINK ? ENOENT : ENODEV;
  if (inode->type == INODE_FOLDER ? access != O_RDONLY && (flags & O_TMPFILE) != O_TMPFILE
                                  : flags & O_DIRECTORY)
    return inode->type == INODE_FOLDER ? EISDIR : ENOTDIR;
  return (access != O_WRONLY && !inode->is_readable) || (access != O_RDONLY && !inode->is_writable)
             ? EACCES
             : 0;
}

static Part open_file(Job *job) {
  FileTree *tree = &job->files->tree;
  Handles *handles = &job->files->handles.items[job->actor];
  int flags = job->request.flags, objection = objection_to_open(job);
  if (objection)
    return outcome(-objection);
  if ((flags & O_TMPFILE) == O_TMPFILE) {
    g_autofree char *unique =
        g_strdup_printf("%s/(temporary file %d of %d)", job->name, handles->count, job->actor);
    job->name = file_tree_resolve(tree, unique, false);
    job->inode = file_tree_create(tree, INODE_FILE);
  } else if (!job->inode) {
    file_tree_bind(tree, job->name, job->inode = file_tree_create(tree, INODE_FILE));
  } else if (flags & O_TRUNC && job->inode->type == INODE_FILE) {
    file_tree_edit(job->inode, false);
  }
  VECTOR_PUSH(handles, (Handle){job->inode, job->name, flags});
  // What the process is not told cannot split its history.
  Part answer = (flags & O_ACCMODE) == O_WRONLY ? outcome(0) : describe(job);
  answer.values[2] = 0;
  return answer;
}

static Part read_file(Job *job) {
  const Inode *inode = job->inode;
  if (inode->type != INODE_FILE)
    return outcome(-EISDIR);
  if (inode->real_path)
    return (Part){{0, FILE_UNCHANGED, 0}, NULL};
  size_t start = MIN((size_t)job->request.offset, inode->content->len);
  return with_bytes(job, outcome(0), inode->content->str + start,
                    MIN((size_t)job->request.length, inode->content->len - start));
}

// As under mpiexec, only the first process gets the input.
static Part read_input(Job *job) {
  Exploration *exploration = job->files->exploration;
  g_autoptr(GString) bytes = g_string_new("");
  if (job->actor == 0)
    input_read(&exploration->input, job->request.offset, job->request.length,
               &exploration->is_stopped, bytes);
  return with_bytes(job, outcome(0), bytes->str, bytes->len);
}

static Part list_folder(Job *job) {
  static const char own_names[] = {DT_DIR, '.', 0, DT_DIR, '.', '.', 0};
  if (job->inode->type != INODE_FOLDER)
    return outcome(-ENOTDIR);
  g_autoptr(GString) names = file_tree_list(&job->files->tree, job->name);
  g_string_prepend_len(names, own_names, sizeof own_names);
  return with_bytes(job, outcome(0), names->str, names->len);
}

static bool lengthen(const Job *job, GString *content, size_t size) {
  size_t old_size = content->len;
  if (size >> 30 >= LARGEST_FILE_GIB) {
    exploration_cut_short(job->files->exploration,
                          "%s grows past %d GiB, and written files are kept in memory", job->name,
                          LARGEST_FILE_GIB);
    return false;
  }
  if (size > old_size)
    memset(g_string_set_size(content, size)->str + old_size, 0, size - old_size);
  return true;
}

static Part write_file(Job *job) {
  GString *content = file_tree_edit(job->inode, true);
  size_t offset = job->request.flags & O_APPEND ? content->len : (size_t)job->request.offset;
  if (lengthen(job, content, offset + job->data->size))
    memcpy(content->str + offset, job->data->bytes, job->data->size);
  return outcome(0);
}

static Part truncate_file(Job *job) {
  GString *content = file_tree_edit(job->inode, true);
  lengthen(job, content, job->request.length);
  g_string_truncate(content, job->request.length);
  return outcome(0);
}

static Part make_folder(Job *job) {
  FileTree *tree = &job->files->tree;
  int objection = job->inode ? EEXIST : objection_to_new(tree, job->name);
  if (!objection)
    file_tree_bind(tree, job->name, file_tree_create(tree, INODE_FOLDER));
  return outcome(-objection);
}

static Part remove_name(Job *job) {
  FileTree *tree = &job->files->tree;
  int objection = job->inode ? objection_to_new(tree, job->name) : ENOENT;
  if (objection)
    return outcome(-objection);
  bool is_folder = job->inode->type == INODE_FOLDER;
  if (is_folder != !!(job->request.flags & AT_REMOVEDIR))
    return outcome(is_folder ? -EISDIR : -ENOTDIR);
  g_autoptr(GString) names = is_folder ? file_tree_list(tree, job->name) : NULL;
  if (names && names->len)
    return outcome(-ENOTEMPTY);
  file_tree_bind(tree, job->name, NULL);
  return outcome(0);
}

static Part rename_file(Job *job) {
  FileTree *tree = &job->files->tree;
  const char *new_name = new_name_of(job);
  const Inode *replaced = file_tree_find(tree, new_name);
  int objection = !job->inode                                  ? ENOENT
                  : job->inode->type == INODE_FOLDER           ? EXDEV
                  : replaced && replaced->type == INODE_FOLDER ? EISDIR
                                                               : objection_to_new(tree, new_name);
  if (!objection) {
    file_tree_bind(tree, job->name, NULL);
    file_tree_bind(tree, new_name, job->inode);
  }
  return outcome(-objection);
}

bool files_carry_out(Files *files, int actor, const Event *request, Part *answer) {
  static Part (*const operations[])(Job *) = {
      [FILE_OPEN] = open_file,         [FILE_STAT] = describe,
      [FILE_READ] = read_file,         [FILE_LIST] = list_folder,
      [FILE_READ_INPUT] = read_input,  [FILE_WRITE] = write_file,
      [FILE_TRUNCATE] = truncate_file, [FILE_MAKE_FOLDER] = make_folder,
      [FILE_REMOVE] = remove_name,     [FILE_RENAME] = rename_file};
  Job job = job_of(files, actor, request);
  *answer = operations[job.request.operation](&job);
  return job.request.operation != FILE_WRITE;
}
