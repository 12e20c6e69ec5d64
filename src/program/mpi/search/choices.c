#include "program/mpi/search/choices.h"

#include "program/mpi/search/offers.h"
#include "program/mpi/search/streak.h"
#include "program/runtime/patience.h"

// A poll that is refused beyond its quota gets this many more turns to give up.
enum { MOST_SAMPLED_REFUSALS = 1000 };

static bool contains(Options options, Option option) {
  for (const Option *other = options.items; other && other < options.items + options.count; other++)
    if (other->position == option.position && other->value == option.value &&
        other->subject == option.subject)
      return true;
  return false;
}

static void take(Run *run, Moment point, Option option) {
  VECTOR_PUSH(&run->witness.choices,
              (Choice){point.rank, point.step, option.position, option.value});
  run_step(run, point)->asleep = (Options){0};
  offers_take(run, point, option);
}

static bool is_parked(const Run *run, Moment point) {
  const Streak *streak = run_step(run, point)->streak;
  return streak && streak->is_parked;
}

static bool follow_script(Run *run) {
  if (run->witness.choices.count == run->script->choices.count)
    return false;
  Choice choice = run->script->choices.items[run->witness.choices.count];
  Moment point = {choice.actor, choice.step};
  if (point.rank < 0 || point.rank >= run->size || point.step < 0 ||
      point.step >= run->ranks[point.rank].steps.count)
    return false;
  offers_list(run, point);
  VECTOR_EACH(option, &run->offers)
    if (option->value == choice.value &&
        (option->position == choice.position || choice.value == OPTION_GIVE_UP) &&
        choice.position >= 0 && !is_parked(run, point)) {
      option->position = choice.position;
      const Step *step = run_step(run, point);
      bool is_wildcard =
          step->event->kind == RECORD_RECEIVE && step->transfer->address.peer == MPI_ANY_SOURCE;
      run_step(run, point)->was_choice |=
          run->offers.count > 1 || is_wildcard || step->event->kind == RECORD_FILE;
      take(run, point, *option);
      return true;
    }
  return false;
}

static Refusal *refusal_of(Rank *rank, const Streak *streak, Option success) {
  uint64_t key = hash_mix(streak_poll_of(streak->positions[success.position].event).key,
                          success.subject->post_time);
  VECTOR_EACH(refusal, &rank->refusals)
    if (refusal->key == key)
      return refusal;
  VECTOR_PUSH(&rank->refusals, (Refusal){key, 0});
  return VECTOR_LAST(&rank->refusals);
}

// A loop with other calls in it gives up its streak at every turn. To be fair to it, each poll that
// could succeed may be refused only so often. Returns whether giving up would go past that.
static bool count_refusals(Run *run, Moment point, Options offered, int increase) {
  const Streak *streak = run_step(run, point)->streak;
  bool is_past_quota = false;
  for (int i = 0; streak->last && i < offered.count - 1; i++) {
    if (streak_poll_of(streak->positions[offered.items[i].position].event).turn > 1)
      continue;
    Refusal *refusal = refusal_of(&run->ranks[point.rank], streak, offered.items[i]);
    is_past_quota |= refusal->count >= run->options->failed_polls;
    refusal->count += increase;
  }
  return is_past_quota;
}

// Going past the quota starts one sample run, in which the poll keeps failing. It finds the way out
// of a loop that has one. Returns how long it has been in haste, which comes last, for deadlines.
static int give_up(Run *run, Moment point, Options offered) {
  if (!count_refusals(run, point, offered, 1))
    return 0;
  run->is_sampling = true;
  if (++run->sampled_refusals > MOST_SAMPLED_REFUSALS + PATIENCE_HASTENED_TURNS)
    run->halt = HALT_UNFAIR;
  return MAX(0, run->sampled_refusals - MOST_SAMPLED_REFUSALS);
}

static int sample(Run *run, Moment point, Options offered, int awake) {
  bool may_give_up = run->offers.items[awake - 1].value == OPTION_GIVE_UP;
  return may_give_up && count_refusals(run, point, offered, 0) ? awake - 1 : 0;
}

static int ask_trail(Run *run, Moment point, Options offered, int awake, bool may_grow) {
  const Rank *rank = &run->ranks[point.rank];
  int level = run_step(run, point)->level = run->trail->depth;
  int taken = trail_choose(run->trail, awake);
  if (may_grow)
    trail_allow_waiting(run->trail, level);
  bool is_picking = rank->picked.count && point.step == rank->completed;
  if (trail_could_allow_waiting(run->trail, level))
    VECTOR_PUSH(&run->decisions,
                (Decision){point, run_step(run, point)->streak, offered, level, run->time,
                           is_picking ? *VECTOR_LAST(&rank->picked) + 1 : 0,
                           is_picking ? rank->picked_position : -1});
  return taken;
}

// Returns false if the choice has no option that is awake. On the branch that waits, its options
// fall asleep.
static bool decide(Run *run, Moment point, bool must_be_eager) {
  bool may_grow = offers_list(run, point);
  if (!run->offers.count || (must_be_eager && run->offers.items[0].value == OPTION_GIVE_UP))
    return false;
  Step *step = run_step(run, point);
  Options offered = {arena_copy(&run->arena, run->offers.items, run->offers.count * sizeof(Option)),
                     run->offers.count};
  int awake = 0;
  for (int i = 0; i < offered.count; i++)
    if (!contains(step->asleep, offered.items[i]) && !is_parked(run, point))
      run->offers.items[awake++] = offered.items[i];
  if (!awake) {
    run->has_sleepers = true;
    return false;
  }
  int taken = run->is_sampling ? sample(run, point, offered, awake)
                               : ask_trail(run, point, offered, awake, may_grow);
  if (taken == awake) {
    step->asleep = offered;
    return true;
  }
  Option option = run->offers.items[taken];
  if (option.value == OPTION_GIVE_UP)
    option.position = give_up(run, point, offered);
  take(run, point, option);
  return true;
}

static bool decide_eager_choice(Run *run) {
  EACH_RANK(rank, run)
    if (rank->waiting_messages || run->expects_cancels)
      for (const Transfer *receive = rank->chosen_receives.first; receive; receive = receive->next)
        if (decide(run, receive->post, true))
          return true;
  EACH_RANK(rank, run)
    if (rank->state == RANK_BLOCKED && run_current_step(rank)->streak &&
        decide(run, run_now(rank), true))
      return true;
  VECTOR_EACH(message, &run->cancelled_sends)
    if (decide(run, (*message)->post, true))
      return true;
  return false;
}

static Rank *longest_waiting(Run *run, int after) {
  Rank *longest = NULL;
  EACH_RANK(rank, run) {
    if (rank->state != RANK_BLOCKED || rank->last_turn <= after)
      continue;
    const Step *step = run_current_step(rank);
    if ((step->event->kind == RECORD_FILE || streak_may_fail(step->streak)) &&
        (!longest || rank->last_turn < longest->last_turn))
      longest = rank;
  }
  return longest;
}

// Polls that cannot succeed yet, and racing file accesses, may repeat for ever while they wait for
// another rank. So they come last, and take turns.
static bool decide_patient_choice(Run *run) {
  for (Rank *rank = longest_waiting(run, INT_MIN); rank;
       rank = longest_waiting(run, rank->last_turn))
    if (decide(run, run_now(rank), false)) {
      rank->last_turn = ++run->time;
      return true;
    }
  return false;
}

// Where one choice waits for an option that never comes, a loop elsewhere may wait for that choice.
static void watch_fairness(Run *run) {
  if (!run->has_sleepers || ++run->unfair_failures <= run->options->poll_turns * run->size)
    return;
  run->halt = HALT_UNFAIR;
  g_autofree char *text = g_strdup_printf(
      "no message is held up while each rank polls in vain %d times", run->options->poll_turns);
  exploration_assume(run->exploration, text);
}

bool choices_decide(Run *run) {
  if (run->script)
    return follow_script(run);
  run->has_sleepers = false;
  if (decide_eager_choice(run))
    return true;
  if (!decide_patient_choice(run))
    return false;
  watch_fairness(run);
  return true;
}
