#include "spec/csp/parties.h"

#include "base/lock.h"
#include "spec/value/workspace.h"

static int find_or_add(Parties *parties, int parent, uint32_t place) {
  LOCKED(&parties->lock);
  int party = parties->leaf_count;
  while (party < parties->count &&
         (parties->members[party].parent != parent || parties->members[party].place != place))
    party++;
  if (party == parties->count && party < PARTIES_MOST) {
    parties->members[party].parent = parent;
    parties->members[parties->count++].place = place;
  }
  return party;
}

int parties_member(Parties *parties, int parent, uint32_t place) {
  int party = find_or_add(parties, parent, place);
  if (party == PARTIES_MOST)
    workspace_fail(FAILURE_UNSUPPORTED, "fairness by process is for at most %d processes",
                   PARTIES_MOST);
  return party;
}
