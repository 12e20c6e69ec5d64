#include "program/mpi/search/explain.h"

#include "program/mpi/search/describe.h"
#include "program/mpi/search/order.h"
#include "program/mpi/search/streak.h"

#include <unistd.h>

enum { LONGEST_TRACE = 10000, MOST_NEEDS = 100 };

typedef struct {
  Run *run;
  Symbols *symbols;
  Arena *arena;
  const Cut *cut;
  Finding finding;
} Story;

static void add_places(Run *run, Spot spot, Symbols *symbols, Places *places) {
  symbols_add_places(symbols, team_process(run->team, spot.moment.rank), spot.event->frames,
                     spot.event->frame_count, places);
}

Place explain_place(Run *run, Spot spot, Symbols *symbols) {
  Places places = {0};
  add_places(run, spot, symbols, &places);
  Place place = places.items[0];
  VECTOR_FREE(&places);
  return place;
}

static const char *name_of(Story *story, int rank) {
  return arena_print(story->arena, "rank %d", rank);
}

static Act act_at(Story *story, Moment moment, const char *action) {
  Spot spot = {moment, run_step(story->run, moment)->event};
  return (Act){name_of(story, moment.rank), action, explain_place(story->run, spot, story->symbols),
               .is_choice = false};
}

static void add_step(Story *story, Moment moment) {
  const Step *step = run_step(story->run, moment);
  const char *action = describe_step(story->arena, story->cut, moment);
  if (!action)
    return;
  VECTOR_PUSH(&story->finding.trace, act_at(story, moment, action));
  bool is_post = step->event->kind == RECORD_SEND || step->event->kind == RECORD_RECEIVE;
  VECTOR_LAST(&story->finding.trace)->is_choice =
      step->was_choice && (is_post ? cut_has_resolved(story->cut, step->transfer)
                                   : story->cut->at[moment.rank] > moment.step);
}

// A blocking receive reads best at the point where it returns.
static bool is_told_by_its_wait(const Story *story, Moment moment) {
  const Rank *rank = &story->run->ranks[moment.rank];
  if (run_step(story->run, moment)->event->kind != RECORD_RECEIVE ||
      story->cut->at[moment.rank] <= moment.step + 1)
    return false;
  const Event *next = rank->steps.items[moment.step + 1].event;
  return next->kind == RECORD_WAIT && ((const Wait *)next->body)->ends_the_call;
}

static void add_trace(Story *story) {
  const Cut *cut = story->cut;
  int *skipped = &story->finding.steps_left_out, total = 0;
  for (int rank = 0; rank < story->run->size; rank++)
    total += cut->at[rank];
  VECTOR_EACH(moment, &story->run->log) {
    if (moment->step >= cut->at[moment->rank])
      continue;
    Moment before = {moment->rank, moment->step - 1};
    Moment told = moment->step && is_told_by_its_wait(story, before) ? before : *moment;
    if (total-- > LONGEST_TRACE && !run_step(story->run, told)->was_choice)
      ++*skipped;
    else if (!is_told_by_its_wait(story, *moment))
      add_step(story, told);
  }
}

static void add_favour(Story *story, Moment moment) {
  const Step *step = run_step(story->run, moment);
  if (step->event->kind == RECORD_COLLECTIVE)
    VECTOR_PUSH(&story->finding.needs,
                act_at(story, moment,
                       arena_print(story->arena, "leaves %s before all ranks have called it",
                                   describe_call(step->event))));
  for (int i = 0; i < step->awaited_count; i++) {
    const Transfer *send = step->awaited[i];
    if (send->is_send && send->returns != RETURNS_AT_MATCH &&
        (send->returns == RETURNS_EITHER_WAY || step->event->kind == RECORD_DETACH))
      VECTOR_PUSH(
          &story->finding.needs,
          act_at(story, send->post,
                 arena_print(story->arena, "has its %s %s buffered", describe_call(send->event),
                             describe_address(story->arena, send->address, true))));
  }
}

static void add_favours(Story *story, const Favour *favour, int room) {
  if (!favour || !room)
    return;
  add_favours(story, favour->earlier, room - 1);
  add_favour(story, favour->step);
}

static void add_output(Story *story, int stream, Printouts *printouts) {
  EACH_RANK(rank, story->run) {
    g_autoptr(GString) text = g_string_new("");
    VECTOR_EACH(printed, &rank->printed)
      if (printed->step <= story->cut->at[rank->index] &&
          *(const int *)printed->event->body == stream)
        g_string_append_len(text, printed->event->data->bytes, (gssize)printed->event->data->size);
    if (text->len)
      VECTOR_PUSH(printouts, (Printout){name_of(story, rank->index),
                                        arena_copy(story->arena, text->str, text->len), text->len});
  }
}

static bool needs_all(const Step *step) {
  return !step->streak || !step->streak->count ||
         (step->event->kind == RECORD_WAIT && ((const Wait *)step->event->body)->mode == WAIT_ALL &&
          streak_poll_of(step->streak->positions[MIN(1, step->streak->count - 1)].event).key ==
              streak_poll_of(step->event).key);
}

// Such as "waits in MPI_Recv for a message from rank 1 with tag 0".
static const char *waiting_of(Story *story, int rank, const Wants *wants) {
  const Step *step = cut_step(story->cut, rank);
  if (!wants->count)
    return arena_print(story->arena, "keeps finding with %s a message that it never receives",
                       describe_call(step->event));
  return arena_print(story->arena, "%s %s for %s",
                     streak_poll_of(step->event).turn ? "polls for ever with" : "waits in",
                     describe_call(step->event),
                     describe_wants(story->arena, wants, needs_all(step)));
}

static const char *lone_message(Story *story, int rank) {
  Wants wants = deadlock_wants(story->cut, rank);
  static const char *const endings[] = {" that nobody will send", ", but no receive will take it",
                                        ", which will never happen"};
  const char *message =
      arena_print(story->arena, "rank %d %s%s", rank, waiting_of(story, rank, &wants),
                  wants.count ? endings[wants.items[0].kind] : "");
  VECTOR_FREE(&wants);
  return message;
}

static const char *cycle_message(Story *story, const int *ranks, int count) {
  const char *one = describe_call(cut_step(story->cut, ranks[0])->event), *other = one;
  for (int i = 1; i < count && other == one; i++)
    other = describe_call(cut_step(story->cut, ranks[i])->event);
  return arena_print(story->arena, "%s %s each other%s, in %s%s%s",
                     describe_ranks(story->arena, ranks, count),
                     story->finding.kind == KIND_LIVELOCK ? "poll and wait for" : "wait for",
                     story->finding.kind == KIND_LIVELOCK ? " for ever" : "", one,
                     other == one ? "" : " and ", other == one ? "" : other);
}

static void add_stuck_rank(Story *story, Moment moment, bool is_in_root) {
  Wants wants = deadlock_wants(story->cut, moment.rank);
  const Step *step = run_step(story->run, moment);
  bool is_done = !is_in_root && deadlock_is_finalizing(story->cut, moment.rank),
       wants_favours = false, wants_more = false;
  VECTOR_PUSH(&story->finding.involved, act_at(story, moment,
                                               is_done ? "has reached MPI_Finalize"
                                                       : waiting_of(story, moment.rank, &wants)));
  VECTOR_EACH(want, &wants)
    *(want->is_favour ? &wants_favours : &wants_more) = true;
  if (is_in_root && wants_favours && !(wants_more && needs_all(step)))
    VECTOR_PUSH(
        &story->finding.needs,
        act_at(story, moment,
               step->event->kind == RECORD_COLLECTIVE
                   ? arena_print(story->arena,
                                 "is held in %s until all ranks have called it, as MPI allows",
                                 describe_call(step->event))
                   : "does not have its message buffered, as MPI allows"));
  add_step(story, moment);
  VECTOR_FREE(&wants);
}

static int compare_places(const void *left, const void *right) {
  const Place *a = left, *b = right;
  int by_file = g_strcmp0(a->file, b->file);
  return by_file ? by_file : a->line != b->line ? a->line - b->line : a->column - b->column;
}

// Deadlocks at the same set of calls are one finding, whichever ranks make those calls.
static void keep_as_set(Places *places) {
  qsort(places->items, places->count, sizeof(Place), compare_places);
  int kept = 0;
  VECTOR_EACH(place, places)
    if (!kept || compare_places(place, &places->items[kept - 1]))
      places->items[kept++] = *place;
  places->count = kept;
}

static void tell_deadlock(Story *story, const Problem *problem, Places *places) {
  int *root = ARENA_NEW(&story->run->arena, int, story->run->size);
  int count = 0;
  for (int pass = 0; pass < 2; pass++)
    for (int rank = 0; rank < story->run->size; rank++) {
      Spot spot = {{rank, story->cut->at[rank]}, cut_step(story->cut, rank)->event};
      if (problem->root[rank] == pass || spot.event->kind == RECORD_EXIT)
        continue;
      add_stuck_rank(story, spot.moment, !pass);
      if (!pass) {
        root[count++] = rank;
        add_places(story->run, spot, story->symbols, places);
      }
    }
  story->finding.message = count == 1 ? lone_message(story, problem->spot.moment.rank)
                                      : cycle_message(story, root, count);
  keep_as_set(places);
}

// All that the problem needs to have happened, with the favours that this takes.
static const Cut *past_of(Run *run, const Problem *problem) {
  Moment ends[] = {problem->spot.moment,
                   problem->other.event ? problem->other.moment : problem->spot.moment};
  Cut *cut = cut_new(run);
  cut_reach(cut, ends[0]);
  cut_reach(cut, ends[1]);
  for (int rank = 0; rank < run->size; rank++) {
    int last = MAX(order_last_reached(run, rank, ends[0]), order_last_reached(run, rank, ends[1]));
    // The step that another rank depends on, such as the send of a message, is part of the story.
    bool includes_last = rank != ends[0].rank && last >= 0 && last < run->ranks[rank].completed;
    cut->at[rank] = MAX(last + includes_last, 0);
  }
  return cut;
}

static void tell_last_step(Story *story, const Problem *problem, Places *places) {
  Moment own = problem->spot.moment;
  bool has_own_step = own.step < story->run->ranks[own.rank].steps.count &&
                      run_step(story->run, own)->event == problem->spot.event;
  const char *action = has_own_step ? describe_step(story->arena, story->cut, own) : NULL;
  if (action)
    add_step(story, own);
  else
    VECTOR_PUSH(&story->finding.trace,
                (Act){name_of(story, own.rank),
                      strchr(story->finding.message + strlen("rank "), ' ') + 1,
                      story->finding.place, .is_choice = false});
  add_places(story->run, problem->spot, story->symbols, places);
  if (!problem->other.event)
    return;
  VECTOR_PUSH(&story->finding.involved,
              act_at(story, problem->other.moment,
                     describe_step(story->arena, story->cut, problem->other.moment)));
  add_places(story->run, problem->other, story->symbols, places);
}

Finding explain_finding(Run *run, const Problem *problem, Symbols *symbols, Arena *arena,
                        Places *places) {
  Story story = {run,
                 symbols,
                 arena,
                 problem->cut ? problem->cut : past_of(run, problem),
                 {.kind = problem->kind}};
  add_places(run, problem->spot, symbols, &story.finding.stack);
  // After `main` has returned, the last call is the nearest place that is known.
  Moment last_call = {problem->spot.moment.rank, problem->spot.moment.step - 1};
  if (problem->spot.event->kind == RECORD_EXIT && !story.finding.stack.items[0].line &&
      last_call.step >= 0)
    story.finding.stack.items[0] = act_at(&story, last_call, NULL).place;
  story.finding.place = story.finding.stack.items[0];
  add_trace(&story);
  add_favours(&story, story.cut->favours, MOST_NEEDS);
  if (problem->cut) {
    tell_deadlock(&story, problem, places);
  } else {
    story.finding.message = arena_print(arena, "%s", problem->message);
    tell_last_step(&story, problem, places);
  }
  add_output(&story, STDOUT_FILENO, &story.finding.output);
  add_output(&story, STDERR_FILENO, &story.finding.error_output);
  return story.finding;
}
