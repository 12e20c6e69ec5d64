#include "program/memory/shadow.h"

#include "program/runtime/control.h"

struct ShadowChange {
  ShadowChange *next;
  Mark **cell;
};

void shadow_start(Shadow *shadow) {
  pool_start(&shadow->pool);
  shadow->frozen_pool = shadow->pool;
}

static Mark **add_page(Shadow *shadow, uintptr_t address) {
  ShadowPage *page = control_allocate(sizeof *page),
             **bucket = shadow_bucket(shadow, shadow_page_number(address));
  page->next = *bucket;
  page->number = shadow_page_number(address);
  *bucket = page;
  return shadow_find(shadow, address);
}

void shadow_add(Shadow *shadow, uintptr_t address, Mark mark) {
  Mark **cell = shadow_find(shadow, address);
  if (!cell)
    cell = add_page(shadow, address);
  if (!*cell) {
    ShadowChange *change = pool_take(&shadow->pool, sizeof *change);
    *change = (ShadowChange){shadow->changes, cell};
    shadow->changes = change;
  }
  mark.next = *cell;
  *(*cell = pool_take(&shadow->pool, sizeof mark)) = mark;
}

void shadow_freeze(Shadow *shadow) {
  shadow->frozen_pool = shadow->pool;
}

void shadow_reset(Shadow *shadow) {
  for (; shadow->changes; shadow->changes = shadow->changes->next)
    *shadow->changes->cell = NULL;
  shadow->pool = shadow->frozen_pool;
}
