#include "program/runtime/site.h"

#include "program/runtime/control.h"
#include "program/runtime/link.h"
#include "program/runtime/processor.h"
#include "program/runtime/snapshot.h"

#include <unwind.h>

extern const char own_header[] __asm__("__ehdr_start");

typedef struct {
  bool is_under_way;
  void *escape[5];
} Walk;

static Walk *walk;

// A library's code lies between its header and its variables.
static bool is_own(uintptr_t address) {
  return address >= (uintptr_t)own_header && address < (uintptr_t)&walk;
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *context) {
  Site *site = context;
  int was_interrupted;
  uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
  if (address && !is_own(address))
    site->frames[site->count++] = was_interrupted ? address : address - 1;
  return site->count < WIRE_SITE_DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void walk_stack(void *context) {
  Site *site = context;
  site->count = 0;
  walk->is_under_way = true;
  if (!__builtin_setjmp(walk->escape))
    _Unwind_Backtrace(add_frame, site);
  walk->is_under_way = false;
}

void site_abandon_walk(void) {
  if (walk->is_under_way)
    __builtin_longjmp(walk->escape, 1);
}

void site_of_stack(Site *site) {
  control_call(walk_stack, site);
}

void site_start(void) {
  walk = control_allocate(sizeof *walk);
  // The unwinder sets itself up on first use. That must not count as a change of state.
  Site site;
  site_of_stack(&site);
}

typedef struct {
  Site *site;
  const void *return_address;
} Call;

static void locate_call(void *context) {
  Call *call = context;
  call->site->frames[0] = (uintptr_t)call->return_address - 1;
  call->site->count = call->return_address ? 1 : 0;
  if (link_settings()->records_stacks)
    walk_stack(call->site);
}

void site_of_call(Site *site, const void *return_address) {
  control_call(locate_call, &(Call){site, return_address});
}

static _Unwind_Reason_Code hash_first_foreign_frame(struct _Unwind_Context *frame, void *context) {
  uint64_t *hash = context;
  if (is_own(_Unwind_GetIP(frame)))
    return _URC_NO_REASON;
  *hash = _Unwind_GetIP(frame);
  for (const int *number = processor_saved_registers; *number >= 0; number++)
    *hash = hash_mix(*hash, _Unwind_GetGR(frame, *number));
  *hash = snapshot_hash_state((const char *)_Unwind_GetCFA(frame), *hash);
  return _URC_END_OF_STACK;
}

uint64_t site_hash_state(void) {
  uint64_t hash = 0;
  _Unwind_Backtrace(hash_first_foreign_frame, &hash);
  return hash;
}
