#include "program/runtime/mappings.h"

#include "program/runtime/descriptors.h"
#include "program/runtime/trouble.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

typedef struct Mapping Mapping;
struct Mapping {
  Mapping *next;
  char *start;
  size_t size;
  bool was_writable;
  bool is_frozen; // It is part of the snapshot.
};

static Mapping *mappings;

void mappings_freeze(void) {
  for (Mapping *mapping = mappings; mapping; mapping = mapping->next)
    mapping->is_frozen = true;
}

void mappings_undo(void) {
  for (Mapping *mapping = mappings; mapping && !mapping->is_frozen; mapping = mapping->next)
    KERNEL(munmap, mapping->start, mapping->size);
}

// Parts may have been protected since, so the kernel does the reading.
static uint64_t hash_readable_pages(const Mapping *mapping, uint64_t hash) {
  char page[4096];
  long self = KERNEL(getpid, 0);
  for (size_t done = 0; done < mapping->size; done += sizeof page) {
    struct iovec to = {page, sizeof page}, from = {mapping->start + done, sizeof page};
    if (KERNEL(process_vm_readv, self, &to, 1, &from, 1) > 0)
      hash = hash_bytes(page, sizeof page, hash);
  }
  return hash;
}

uint64_t mappings_hash(uint64_t seed) {
  for (Mapping *mapping = mappings; mapping; mapping = mapping->next)
    if (mapping->was_writable)
      seed = hash_readable_pages(mapping, seed);
  return seed;
}

static Mapping **holder_of(const char *start, size_t size) {
  Mapping **link = &mappings;
  while (*link && !((*link)->start <= start && start + size <= (*link)->start + (*link)->size))
    link = &(*link)->next;
  return link;
}

static void remember(long address, size_t size, long protection) {
  Mapping *holder = *holder_of((char *)address, size);
  if (!holder) {
    holder = malloc(sizeof *holder);
    size_t page = getpagesize();
    *holder = (Mapping){mappings, (char *)address, (size + page - 1) & -page, false, false};
    mappings = holder;
  }
  holder->was_writable |= (protection & PROT_WRITE) != 0;
}

// A file that this run has written exists only in the checker, so its mapping is a copy.
static long map_copy(const long *arguments, long flags) {
  long address = KERNEL(mmap, arguments[0], arguments[1], arguments[2] | PROT_WRITE,
                        flags | MAP_ANONYMOUS, -1);
  if (address >= 0)
    descriptors_read_at((int)arguments[4], (char *)address, arguments[1], arguments[5]);
  return address;
}

long mappings_map(const SystemCall *call) {
  const long *arguments = call->arguments;
  long flags = (arguments[3] & ~MAP_TYPE) | MAP_PRIVATE, real = -1;
  if (flags & MAP_FIXED && !*holder_of((char *)arguments[0], arguments[1]))
    trouble_unsupported("maps memory at a fixed address");
  if (!(flags & MAP_ANONYMOUS)) {
    if ((arguments[3] & MAP_TYPE) != MAP_PRIVATE && arguments[2] & PROT_WRITE)
      trouble_unsupported("writes to a file through a shared mapping");
    real = descriptors_unchanged_file((int)arguments[4]);
  }
  if (real == -EBADF)
    return real;
  long address =
      flags & MAP_ANONYMOUS || real >= 0
          ? KERNEL(mmap, arguments[0], arguments[1], arguments[2], flags, real, arguments[5])
          : map_copy(arguments, flags);
  if (address >= 0)
    remember(address, arguments[1], arguments[2]);
  return address;
}

long mappings_change(const SystemCall *call) {
  const long *arguments = call->arguments;
  Mapping **link = holder_of((char *)arguments[0], arguments[1]), *holder = *link;
  if (call->number == SYS_madvise && arguments[2] != MADV_DONTNEED)
    return 0;
  if (holder && holder->is_frozen && call->number == SYS_munmap)
    return 0;
  if (!holder || holder->is_frozen)
    trouble_unsupported("unmaps or protects memory that it did not get from one call of mmap");
  if (call->number == SYS_mprotect)
    holder->was_writable |= (arguments[2] & PROT_WRITE) != 0;
  if (call->number == SYS_munmap && holder->size - arguments[1] < (size_t)getpagesize()) {
    *link = holder->next;
    free(holder);
  }
  return processor_system_call(call->number, arguments[0], arguments[1], arguments[2], 0, 0, 0);
}
