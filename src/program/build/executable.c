#include "program/build/executable.h"

#include <fcntl.h>
#include <gelf.h>
#include <glib.h>
#include <unistd.h>

#define REBUILD \
  "rebuild it with `everyway cc` or `everyway c++` as its compiler (make CC=\"everyway cc\"), or " \
  "with MPICH's mpicc"

extern const Elf64_Ehdr own_header __asm__("__ehdr_start");

typedef struct {
  bool is_native, is_dynamic, has_lines, has_assertions;
  bool uses_mpi, has_hooks, has_own_mpi, uses_open_mpi, uses_fortran, uses_sanitizer;
} Traits;

static void note_symbol(Traits *traits, const char *name, bool is_defined) {
  traits->has_own_mpi |= is_defined && !strcmp(name, "PMPI_Init");
  traits->uses_open_mpi |= g_str_has_prefix(name, "ompi_mpi_");
  traits->uses_mpi |= g_str_has_prefix(name, "MPI_Init");
  traits->has_hooks |= !strcmp(name, "__tsan_init");
  traits->uses_fortran |= g_str_has_prefix(name, "mpi_init_");
  traits->has_assertions |= !strcmp(name, "__assert_fail");
  traits->uses_sanitizer |= !strcmp(name, "__asan_init") ||
                            (is_defined && !strcmp(name, "__tsan_init")) ||
                            !strcmp(name, "__msan_init") || !strcmp(name, "__lsan_init");
}

static void note_section(Traits *traits, Elf *elf, Elf_Scn *section, size_t names) {
  GElf_Shdr header;
  if (!gelf_getshdr(section, &header))
    return;
  traits->is_dynamic |= !g_strcmp0(elf_strptr(elf, names, header.sh_name), ".interp");
  traits->has_lines |= !g_strcmp0(elf_strptr(elf, names, header.sh_name), ".debug_line");
  bool has_symbols = header.sh_type == SHT_DYNSYM || header.sh_type == SHT_SYMTAB;
  GElf_Sym symbol;
  for (int i = 0; has_symbols && gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++) {
    const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
    note_symbol(traits, name ? name : "", symbol.st_shndx != SHN_UNDEF);
  }
  GElf_Dyn entry;
  for (int i = 0;
       header.sh_type == SHT_DYNAMIC && gelf_getdyn(elf_getdata(section, NULL), i, &entry); i++) {
    const char *library =
        entry.d_tag == DT_NEEDED ? elf_strptr(elf, header.sh_link, entry.d_un.d_val) : NULL;
    // MPICH's interface is libmpi.so.12 in some builds. Open MPI's are 20 and 40.
    traits->uses_open_mpi |=
        !g_strcmp0(library, "libmpi.so.40") || !g_strcmp0(library, "libmpi.so.20");
    traits->uses_sanitizer |= library && g_str_has_prefix(library, "libtsan.");
  }
}

static bool read_traits(const char *path, Traits *traits) {
  elf_version(EV_CURRENT);
  int file = open(path, O_RDONLY | O_CLOEXEC);
  Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
  GElf_Ehdr header;
  size_t names = 0;
  bool is_elf = gelf_getehdr(elf, &header) && elf_getshdrstrndx(elf, &names) == 0;
  traits->is_native = is_elf && header.e_machine == own_header.e_machine;
  for (Elf_Scn *section = NULL; is_elf && (section = elf_nextscn(elf, section));)
    note_section(traits, elf, section, names);
  elf_end(elf);
  close(file);
  return is_elf;
}

static const char *objection_to(const char *path, bool is_mpi, Traits *traits) {
  if (!read_traits(path, traits))
    return "this is neither a C or C++ source nor a compiled program";
  if (!traits->is_native)
    return "this program was built for another processor";
  if (traits->uses_open_mpi)
    return "this program was built against Open MPI, whose binary interface is not "
           "supported; " REBUILD;
  if (!traits->is_dynamic || traits->has_own_mpi)
    return "this program is linked statically, or is a library; " REBUILD;
  if (traits->uses_fortran)
    return "Fortran is not supported";
  if (traits->uses_sanitizer)
    return "a sanitizer that takes over the heap is not supported; build without -fsanitize";
  if (!is_mpi && traits->uses_mpi)
    return NEEDS_RANKS;
  if (!is_mpi && !traits->has_hooks)
    return "the accesses of this program's threads cannot be seen; rebuild it with `everyway cc` "
           "or "
           "`everyway c++` as its compiler (make CC=\"everyway cc\"), or give -n if it uses MPI";
  return access(path, X_OK) ? "this program may not be executed" : NULL;
}

bool executable_check(const char *path, const ProgramInput *input, bool was_built_here,
                      Result *result) {
  Traits traits = {0};
  const char *objection = objection_to(path, input->is_mpi, &traits), *name = input->files.items[0];
  if (objection)
    return result_error(result, (Place){.file = name}, "%s", objection);
  if (!traits.has_lines)
    result_note(result, "%s has no line numbers; build it with -g to see them", name);
  if (!traits.has_assertions && !was_built_here)
    result_note(result,
                "%s contains no assertions; if it was built with -DNDEBUG, that removed them",
                name);
  return true;
}
