#include "program/threads/inside/steps.h"

#include "program/threads/inside/story.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_STEPS = 10000, LARGEST_DECIMAL = 1 << 30 };

typedef struct {
  char text[96];
} Phrase;

static Phrase number_of(const Event *event) {
  int unused_bits = event->location->size >= 4 && event->location->size < 8 ? 32 : 0;
  int64_t number = (int64_t)((uint64_t)event->value << unused_bits) >> unused_bits;
  Phrase phrase;
  if (event->value >> 64)
    snprintf(phrase.text, sizeof phrase.text, "0x%" PRIx64 "%016" PRIx64,
             (uint64_t)(event->value >> 64), (uint64_t)event->value);
  else if (number > LARGEST_DECIMAL || number < -LARGEST_DECIMAL)
    snprintf(phrase.text, sizeof phrase.text, "0x%" PRIx64, (uint64_t)event->value);
  else
    snprintf(phrase.text, sizeof phrase.text, "%" PRId64, number);
  return phrase;
}

static Phrase source_of(const Event *read) {
  Phrase phrase = {"its initial value"};
  if (read->source && read->source->thread != NO_THREAD)
    snprintf(phrase.text, sizeof phrase.text, "stored by %s at " THE_OTHER_PLACE,
             NAME(&run->threads[read->source->thread]));
  return phrase;
}

// A later write that had been made by the time of the event, or NULL.
static const Event *overtaken_by(const Event *event) {
  const Event *write = event->kind == EVENT_READ ? event->source : event;
  for (write = write->later; write; write = write->later)
    if (write->slot < event->slot)
      return write;
  return NULL;
}

static void tell_access(Remark remark, const Event *event) {
  const Event *newer = overtaken_by(event);
  if (event->kind == EVENT_WRITE && event->is_update)
    story_tell(remark, "changes " THE_SUBJECT " from %s to %s", number_of(event->previous).text,
               number_of(event).text);
  else if (event->kind == EVENT_WRITE)
    story_tell(remark, "stores %s to " THE_SUBJECT "%s", number_of(event).text,
               newer ? ", which takes effect before a store above" : "");
  else if (event->variant)
    story_tell(remark, "fails its weak compare-exchange on " THE_SUBJECT " for no reason");
  else if (newer)
    story_tell(remark, "loads %s from " THE_SUBJECT ", %s: a stale read, as %s has stored %s since",
               number_of(event).text, source_of(event).text, NAME(&run->threads[newer->thread]),
               number_of(newer).text);
  else
    story_tell(remark, "loads %s from " THE_SUBJECT ", %s", number_of(event).text,
               source_of(event).text);
}

static void tell_other(Remark remark, const Event *event) {
  const Operation *operation = &event->attempt->operation;
  if (operation->kind == OP_CREATE || operation->kind == OP_JOIN)
    story_tell(remark, "%s %s", operation->kind == OP_JOIN ? "joins" : "starts",
               NAME(&run->threads[operation->operand]));
  else if (operation->kind == OP_FENCE)
    story_tell(remark, "passes a fence");
  else if (operation->kind == OP_CHOOSE && !operation->may_fail)
    story_tell(remark, "chooses %d", event->variant);
  else if (operation->kind == OP_CHOOSE && event->variant)
    story_tell(remark, "%s in %s",
               event->variant == (int)operation->expected ? "times out" : "wakes for no reason",
               operation->name);
  else if (operation->kind == OP_AWAKE && event->source)
    story_tell(remark, "is woken by %s", NAME(&run->threads[event->source->thread]));
  else if (operation->kind == OP_AWAKE)
    story_tell(remark, "times out in %s", operation->name);
}

static void tell(const Event *event, bool is_surprise) {
  const Operation *operation = &event->attempt->operation;
  Remark remark = {is_surprise ? LINE_CHOICE : LINE_STEP, &run->threads[event->thread],
                   run_site_of(event->origin), operation->address,
                   event->source ? event->source->origin : NULL};
  bool is_refused = event->kind == EVENT_READ &&
                    (operation->kind == OP_TRY_ENTER || operation->kind == OP_TRY_TAKE);
  if (event->kind == EVENT_OTHER)
    tell_other(remark, event);
  else if (!operation->name)
    tell_access(remark, event);
  else if (*operation->name)
    story_tell(remark, "calls %s on " THE_SUBJECT "%s", operation->name,
               is_refused ? ", in vain"
               : event->kind == EVENT_READ && operation->kind >= OP_WAKE_ONE
                   ? ", where nobody waits"
                   : "");
  if (event->sequel.kind == SEQUEL_SKIPS)
    story_tell(remark, "goes round its loop on the same values, until it gives up");
}

bool steps_tell(void) {
  bool is_weak = false;
  int first = run->executed > MOST_STEPS ? run->executed - MOST_STEPS : 0;
  if (first)
    story_tell((Remark){LINE_LEFT_OUT, .thread = run->current}, "%d", first);
  for (int slot = 0; slot < run->executed; slot++) {
    const Event *event = GRAPH->order.items[slot];
    bool is_out_of_order =
        event->kind <= EVENT_WRITE && !graph_is_open_update(event) && overtaken_by(event);
    is_weak |= is_out_of_order;
    if (slot >= first && event->kind != EVENT_BLOCKED && !graph_is_open_update(event))
      tell(event, is_out_of_order || event->variant);
  }
  return is_weak;
}
