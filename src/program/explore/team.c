#include "program/explore/team.h"

#include "base/subprocess.h"
#include "program/explore/placement.h"
#include "program/explore/process.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
  Process process;
  Node *root;
  Node *position; // The process stands at the end of this segment,
  Node *goal;     // or is on its way to the end of this one.
} Actor;

struct Team {
  Exploration *exploration;
  Settings settings;
  const char *noun;
  History history;
  size_t size_after_one_run;
  Placement placement;
  int processors;
  int busy;
  int log;
  GString *spill;
  Actor actors[];
};

#define EACH_ACTOR(actor, team) \
  for (Actor *actor = (team)->actors; (actor) < (team)->actors + (team)->settings.actor_count; \
       (actor)++)

Team *team_new(Exploration *exploration, Settings settings, const char *noun) {
  Team *team = g_malloc0(sizeof *team + settings.actor_count * sizeof(Actor));
  *team =
      (Team){exploration,
             settings,
             noun,
             .placement.exploration = exploration,
             .processors = MIN(CPU_COUNT(&exploration->processors), exploration->options->workers),
             .log = memfd_create("log", MFD_CLOEXEC),
             .spill = g_string_new("")};
  return team;
}

void team_free(Team *team) {
  // They die side by side.
  EACH_ACTOR(actor, team)
    if (actor->process.id)
      kill(actor->process.id, SIGKILL);
  placement_release(&team->placement);
  EACH_ACTOR(actor, team)
    process_end(&actor->process, team->exploration);
  history_free(&team->history);
  g_string_free(team->spill, true);
  close(team->log);
  g_free(team);
}

History *team_history(Team *team) {
  return &team->history;
}

Node *team_root(Team *team, int actor) {
  if (!team->actors[actor].root)
    team->actors[actor].root = history_new_root(&team->history);
  return team->actors[actor].root;
}

pid_t team_process(const Team *team, int actor) {
  return team->actors[actor].process.id;
}

static void bring_processes_along(Team *team) {
  EACH_ACTOR(actor, team)
    if (actor->process.id)
      placement_follow(&team->placement, actor->process.id);
}

void team_stand_aside(Team *team) {
  placement_release(&team->placement);
  bring_processes_along(team);
}

int team_spare_processors(const Team *team) {
  return team->placement.is_gathered ? 0 : team->processors - team->busy;
}

void team_start_filling(Team *team, int index, Node *node) {
  Actor *actor = &team->actors[index];
  if (actor->goal)
    return;
  Settings settings = team->settings;
  settings.actor = index;
  if (actor->process.id) {
    process_send(&actor->process, actor->position, node);
    actor->goal = node;
  } else if (process_start(&actor->process, team->exploration, settings, team->log)) {
    actor->goal = actor->root;
  } else {
    exploration_fail(team->exploration, "cannot start %s %d: %s", team->noun, index,
                     g_strerror(errno));
    process_end(&actor->process, team->exploration);
    return;
  }
  team->busy++;
}

// The runtime reports every ordinary crash itself, with its place.
static void record_crash(Team *team, Node *node) {
  static const Trouble crash = {TROUBLE_FINDING, KIND_CRASH, .is_fatal = true};
  static const char text[] = "crashes after writing over memory that is not its own";
  Event *event = ARENA_NEW(&team->history.arena, Event, 1);
  *event = (Event){RECORD_TROUBLE, .body = &crash,
                   .data = history_blob(&team->history, text, sizeof text)};
  node->events = event;
  node->event_count = 1;
}

static void handle_death(Team *team, Actor *actor, Node *node) {
  int signal = actor->process.fatal_signal, index = (int)(actor - team->actors);
  g_autofree char *log = subprocess_output(team->log);
  if (signal == SIGKILL)
    exploration_cut_short(team->exploration, "%s %d was killed from outside, or for lack of memory",
                          team->noun, index);
  else if (!atomic_load(&actor->process.wire->progress))
    exploration_fail(team->exploration, "the program does not start: %s", g_strchomp(log));
  else if (!node->events)
    record_crash(team, node);
  process_end(&actor->process, team->exploration);
}

static void await_goal(Team *team, Actor *actor) {
  Node *node = actor->goal;
  Extent records;
  ProcessNews news = process_await(&actor->process, team->exploration, team->spill, &records);
  if (news == PROCESS_CALLED_OFF)
    return;
  actor->position = node;
  actor->goal = NULL;
  team->busy--;
  if (news == PROCESS_DIED ||
      (!node->events && !history_fill(&team->history, node, records.bytes, records.size)))
    handle_death(team, actor, node);
  if (placement_adapt(&team->placement))
    bring_processes_along(team);
}

bool team_fill(Team *team, int index, Node *node) {
  Actor *actor = &team->actors[index];
  while (!node->events && !exploration_is_stopped(team->exploration)) {
    team_start_filling(team, index, node);
    if (actor->goal)
      await_goal(team, actor);
  }
  return node->events;
}

// A single run must fit, so the budget is at least twice what one run needs.
void team_keep_to_budget(Team *team) {
  size_t size = history_size(&team->history);
  if (!team->size_after_one_run)
    team->size_after_one_run = team->history.arena.size;
  if (size < team->exploration->options->cache_memory ||
      team->history.arena.size < 2 * team->size_after_one_run)
    return;
  EACH_ACTOR(actor, team) {
    if (actor->goal)
      await_goal(team, actor);
    actor->root = actor->position = NULL;
  }
  history_clear(&team->history);
  team->size_after_one_run = 0;
}
