#include "program/mpi/search/file_races.h"

#include "program/mpi/search/order.h"

typedef struct {
  Moment moment;
  Touch touch;
} Access;

typedef struct {
  VECTOR(Access) latest; // The last of those that are alike.
  bool is_scrambled;     // Writes to it had no order.
} Usage;

struct FileRaces {
  GHashTable *racing; // Paths, by content.
  GHashTable *usages; // By path.
  GHashTable *mentioned;
};

static void free_usage(void *context) {
  Usage *usage = context;
  VECTOR_FREE(&usage->latest);
  g_free(usage);
}

FileRaces *file_races_new(const Words *lessons) {
  FileRaces *races = g_new(FileRaces, 1);
  *races = (FileRaces){g_hash_table_new(g_str_hash, g_str_equal),
                       g_hash_table_new_full(NULL, NULL, NULL, free_usage),
                       g_hash_table_new(NULL, NULL)};
  VECTOR_EACH(lesson, lessons)
    g_hash_table_add(races->racing, (char *)*lesson);
  return races;
}

void file_races_reset(FileRaces *races) {
  if (g_hash_table_size(races->usages))
    g_hash_table_remove_all(races->usages);
}

void file_races_free(FileRaces *races) {
  g_hash_table_unref(races->racing);
  g_hash_table_unref(races->usages);
  g_hash_table_unref(races->mentioned);
  g_free(races);
}

static Touches touches_of(Run *run, const Rank *rank) {
  return files_touched_by(run->files, rank->index, run_current_step(rank)->event);
}

static bool is_racing(const Run *run, const char *path) {
  return g_hash_table_contains(run->file_races->racing, path);
}

void file_races_enter(Run *run, Rank *rank) {
  Touches touches = touches_of(run, rank);
  run_current_step(rank)->path = touches.count ? touches.items[0].path : "standard input";
  for (int i = 0; i < touches.count; i++)
    if (is_racing(run, touches.items[i].path))
      return;
  file_races_carry_out(run, rank);
}

static void note_scrambling(Run *run, Usage *usage, const char *path) {
  usage->is_scrambled = true;
  if (!g_hash_table_add(run->file_races->mentioned, (char *)path))
    return;
  g_autofree char *text = g_strdup_printf(
      "the order in which ranks write to %s does not matter, unless one of them reads it", path);
  exploration_assume(run->exploration, text);
}

static void note_conflict(Run *run, Usage *usage, Access earlier, Touch touch) {
  int level = run_step(run, earlier.moment)->level;
  if (is_racing(run, touch.path)) {
    if (level >= 0)
      trail_allow_waiting(run->trail, level);
  } else if ((earlier.touch.reads && touch.writes) || (touch.reads && earlier.touch.writes)) {
    run_learn(run, touch.path);
  } else {
    note_scrambling(run, usage, touch.path);
  }
}

// Until a path is known to race, a rank's accesses to it are taken together, to keep the list
// short.
static bool can_stand_for(const Run *run, Touch touch, Touch earlier) {
  return touch.reads == earlier.reads && touch.writes == earlier.writes &&
         touch.commutes == earlier.commutes && (touch.start < 0) == (earlier.start < 0) &&
         (!is_racing(run, touch.path) ||
          (touch.start == earlier.start && touch.end == earlier.end));
}

static void note_touch(Run *run, Moment now, Touch touch) {
  Usage *usage = g_hash_table_lookup(run->file_races->usages, touch.path);
  if (!usage)
    g_hash_table_insert(run->file_races->usages, (char *)touch.path, usage = g_new0(Usage, 1));
  Access *own = NULL;
  VECTOR_EACH(access, &usage->latest) {
    Moment end = {access->moment.rank, access->moment.step + 1};
    if (end.rank == now.rank && can_stand_for(run, touch, access->touch))
      own = access;
    if (run->halt || !files_conflict(access->touch, touch) || order_precedes(run, end, now))
      continue;
    note_conflict(run, usage, *access, touch);
    if (access->touch.writes && is_racing(run, touch.path))
      VECTOR_PUSH(&run->needs, end);
  }
  if (usage->is_scrambled && touch.reads && touch.end > 0 && !run->halt)
    run_learn(run, touch.path);
  if (own) {
    touch.start = MIN(touch.start, own->touch.start);
    touch.end = MAX(touch.end, own->touch.end);
    *own = (Access){now, touch};
  } else {
    VECTOR_PUSH(&usage->latest, (Access){now, touch});
  }
}

static bool conflict(const Touches *left, const Touches *right) {
  for (int i = 0; i < left->count; i++)
    for (int j = 0; j < right->count; j++)
      if (files_conflict(left->items[i], right->items[j]))
        return true;
  return false;
}

// An access that waits is waiting for just such a conflicting one to go first.
static void wake_conflicting(Run *run, const Touches *touches) {
  EACH_RANK(other, run) {
    Step *step = other->state == RANK_BLOCKED ? run_current_step(other) : NULL;
    if (!step || step->event->kind != RECORD_FILE || !step->asleep.count)
      continue;
    Touches theirs = touches_of(run, other);
    if (conflict(touches, &theirs))
      step->asleep = (Options){0};
  }
}

void file_races_carry_out(Run *run, Rank *rank) {
  Touches touches = touches_of(run, rank);
  for (int i = 0; i < touches.count; i++)
    note_touch(run, run_now(rank), touches.items[i]);
  if (run->lessons->count)
    wake_conflicting(run, &touches);
  Part answer;
  if (!files_carry_out(run->files, rank->index, run_current_step(rank)->event, &answer)) {
    run_complete(run, rank);
    return;
  }
  VECTOR_PUSH(&run->parts, answer);
  run_answer(run, rank);
}
