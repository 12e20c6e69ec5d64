#include "spec/native/compiler.h"

#include "base/cache.h"
#include "base/subprocess.h"
#include "base/words.h"
#include "spec/ir/machine.h"
#include "spec/native/runtime.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/utsname.h>
#include <sys/wait.h>

static const char RUNTIME[] = {
#include "native_runtime.h"
};

Value runtime_run(int number) {
  const Node *node = machine.code->nodes.items[number];
  return atomic_load_explicit(&node->run, memory_order_acquire)(node);
}

Value runtime_domain(int number) {
  return atomic_load_explicit(&machine.code->nodes.items[number]->value, memory_order_relaxed);
}

char *compiler_hash(const char *text) {
  // A home folder may be shared by machines of several kinds.
  struct utsname system;
  uname(&system);
  g_autofree char *all = g_strconcat(system.machine, RUNTIME, text, NULL);
  return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

static bool swap_in(Compiler *compiler, const char *path) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!library)
    return false;
  VECTOR_PUSH(&compiler->libraries, library);
  const Unit *unit = dlsym(library, "everyway_units");
  for (; unit && unit->routine; unit++, compiler->unit_count++) {
    compiler->emitter.is_taken[unit->node] = true;
    // Pairs with the acquire in node_evaluate: whoever sees the routine also sees it loaded.
    atomic_store_explicit(&compiler->emitter.code->nodes.items[unit->node]->run, unit->routine,
                          memory_order_release);
  }
  return unit;
}

// A file's name ends in the hash of its bytes, since running a damaged one could do anything.
static char *cached_path(const Compiler *compiler, const char *path) {
  g_autofree char *bytes = NULL;
  gsize size;
  if (!g_file_get_contents(path, &bytes, &size, NULL))
    return NULL;
  g_autofree char *hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)bytes, size);
  return g_strdup_printf("%s/%s-%s.so", compiler->cache, compiler->key, hash);
}

void compiler_open(Compiler *compiler, const Code *code, const char *key) {
  *compiler = (Compiler){.cache = cache_folder("native"), g_strdup(key)};
  emitter_open(&compiler->emitter, code);
  g_autoptr(GPtrArray) paths = compiler->cache ? cache_find(compiler->cache, key) : NULL;
  for (guint i = 0; paths && i < paths->len; i++) {
    g_autofree char *proper = cached_path(compiler, paths->pdata[i]);
    if (g_strcmp0(proper, paths->pdata[i]) || !swap_in(compiler, proper))
      cache_remove(paths->pdata[i]);
  }
}

static void clear_workshop(Compiler *compiler) {
  if (compiler->workshop)
    cache_remove(compiler->workshop);
  g_clear_pointer(&compiler->workshop, g_free);
  g_clear_pointer(&compiler->product, g_free);
  compiler->child = 0;
}

void compiler_close(Compiler *compiler) {
  if (compiler->child > 0)
    subprocess_kill(compiler->child);
  clear_workshop(compiler);
  VECTOR_EACH(library, &compiler->libraries)
    dlclose(*library);
  VECTOR_FREE(&compiler->libraries);
  emitter_close(&compiler->emitter);
  g_free(compiler->cache);
  g_free(compiler->key);
}

// -O2 takes half as long again, for code that is no faster.
static pid_t launch(const Compiler *compiler, const char *source) {
  Words command = {0};
  words_add(&command, "cc", "-std=gnu17", "-O1", "-foptimize-sibling-calls", "-w", "-pipe",
            "-shared", "-fPIC", "-fno-plt", "-ftls-model=initial-exec",
            "-fno-asynchronous-unwind-tables", "-fno-stack-protector", "-nostartfiles", source,
            "-o", compiler->product, NULL);
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", compiler->workshop, true);
  int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  pid_t child = subprocess_start(
      &(Subprocess){"cc", words_terminated(&command), environment, .output = nowhere});
  g_close(nowhere, NULL);
  VECTOR_FREE(&command);
  return child;
}

void compiler_start(Compiler *compiler) {
  g_autofree char *units = emit_finish(&compiler->emitter);
  if (!units || compiler->is_broken || compiler->child)
    return;
  compiler->workshop = g_build_filename(compiler->cache ? compiler->cache : g_get_tmp_dir(),
                                        "everyway-XXXXXX", NULL);
  if (g_mkdtemp(compiler->workshop)) {
    g_autofree char *source = g_build_filename(compiler->workshop, "code.c", NULL);
    g_autofree char *text = g_strconcat(RUNTIME, units, NULL);
    compiler->product = g_build_filename(compiler->workshop, "code.so", NULL);
    if (g_file_set_contents_full(source, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL))
      compiler->child = launch(compiler, source);
  }
  if ((compiler->is_broken = compiler->child <= 0))
    clear_workshop(compiler);
}

bool compiler_poll(Compiler *compiler) {
  int status = 1;
  if (!compiler->child || !waitpid(compiler->child, &status, WNOHANG))
    return compiler->child;
  compiler->is_broken = status || !swap_in(compiler, compiler->product);
  g_autofree char *kept =
      compiler->cache && !compiler->is_broken ? cached_path(compiler, compiler->product) : NULL;
  if (kept && !g_rename(compiler->product, kept))
    cache_trim(compiler->cache, CACHE_MOST_BYTES);
  clear_workshop(compiler);
  return false;
}
