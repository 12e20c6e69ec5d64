// team.h: one process for each actor of the program, behind its history tree. A team belongs to the
// thread that made it, and starts a process only when a tree has no answer.
#pragma once

#include "program/explore/exploration.h"
#include "program/explore/history.h"

typedef struct Team Team;

// `noun` is what messages call an actor, such as "rank".
Team *team_new(Exploration *exploration, Settings settings, const char *noun);
void team_free(Team *team);

History *team_history(Team *team);
Node *team_root(Team *team, int actor);
pid_t team_process(const Team *team, int actor);

// Gives a new node its events. Returns false if the search is stopping.
bool team_fill(Team *team, int actor, Node *node);

// How many nodes it would pay to start on now, with `team_start_filling`, before they are needed.
int team_spare_processors(const Team *team);
void team_start_filling(Team *team, int actor, Node *node);

// Call it between runs. It forgets the trees if they have outgrown their budget.
void team_keep_to_budget(Team *team);
// Frees the team's processor for another team of this thread.
void team_stand_aside(Team *team);
