#include "program/mpi/rank/group.h"

typedef struct {
  Object object;
  Members members;
} Group;

const Members *group_from(MPI_Group handle) {
  static const Members nobody;
  return handle == MPI_GROUP_EMPTY ? &nobody
                                   : &((Group *)handle_find(HANDLE_GROUP, handle))->members;
}

MPI_Group group_open(Members members) {
  if (!members.count)
    return MPI_GROUP_EMPTY;
  Group *group = calloc(1, sizeof *group);
  group->members = members;
  return handle_open(HANDLE_GROUP, &group->object);
}

int group_rank_of(const Members *members, int world_rank) {
  for (int rank = 0; rank < members->count; rank++)
    if (members->items[rank] == world_rank)
      return rank;
  return MPI_UNDEFINED;
}

int group_compare(const Members *left, const Members *right) {
  int likeness = left->count == right->count ? MPI_IDENT : MPI_UNEQUAL;
  for (int rank = 0; rank < left->count && likeness != MPI_UNEQUAL; rank++)
    if (left->items[rank] != right->items[rank])
      likeness =
          group_rank_of(right, left->items[rank]) == MPI_UNDEFINED ? MPI_UNEQUAL : MPI_SIMILAR;
  return likeness;
}

int PMPI_Group_size(MPI_Group group, int *size) {
  ENTER(Group_size);
  return GIVE(size, group_from(group)->count);
}

int PMPI_Group_rank(MPI_Group group, int *rank) {
  ENTER(Group_rank);
  return GIVE(rank, group_rank_of(group_from(group), link_settings()->actor));
}

int PMPI_Group_compare(MPI_Group group1, MPI_Group group2, int *result) {
  ENTER(Group_compare);
  return GIVE(result, group_compare(group_from(group1), group_from(group2)));
}

int PMPI_Group_free(MPI_Group *group) {
  ENTER(Group_free);
  NEED(group);
  if (*group != MPI_GROUP_EMPTY)
    handle_close(HANDLE_GROUP, handle_find(HANDLE_GROUP, *group));
  return GIVE(group, MPI_GROUP_NULL);
}

static int member_at(const Members *members, long rank) {
  if (rank < 0 || rank >= members->count)
    entry_fail(MPI_ERR_RANK, "with rank %ld of a group of %d", rank, members->count);
  return members->items[rank];
}

int PMPI_Group_translate_ranks(MPI_Group group1, int n, const int ranks1[], MPI_Group group2,
                               int ranks2[]) {
  ENTER(Group_translate_ranks);
  const Members *from = group_from(group1), *to = group_from(group2);
  entry_need_not_negative(n, "count", MPI_ERR_ARG);
  if (n)
    NEED(ranks1), NEED(ranks2);
  for (int i = 0; i < n; i++)
    ranks2[i] =
        ranks1[i] == MPI_PROC_NULL ? MPI_PROC_NULL : group_rank_of(to, member_at(from, ranks1[i]));
  return MPI_SUCCESS;
}

// Adds those of `from` that are in `other`, or those that are not.
static Members with_those(Members members, const Members *from, bool are_in, const Members *other) {
  VECTOR_EACH(member, from)
    if ((group_rank_of(other, *member) != MPI_UNDEFINED) == are_in)
      VECTOR_PUSH(&members, *member);
  return members;
}

int PMPI_Group_union(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) {
  ENTER(Group_union);
  const Members *first = group_from(group1), *second = group_from(group2);
  Members copy = with_those((Members){0}, first, true, first);
  return GIVE(newgroup, group_open(with_those(copy, second, false, first)));
}

int PMPI_Group_intersection(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) {
  ENTER(Group_intersection);
  return GIVE(newgroup,
              group_open(with_those((Members){0}, group_from(group1), true, group_from(group2))));
}

int PMPI_Group_difference(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) {
  ENTER(Group_difference);
  return GIVE(newgroup,
              group_open(with_those((Members){0}, group_from(group1), false, group_from(group2))));
}

static void pick(Members *picked, const Members *from, long rank) {
  int member = member_at(from, rank);
  if (group_rank_of(picked, member) != MPI_UNDEFINED)
    entry_fail(MPI_ERR_RANK, "with rank %ld twice", rank);
  VECTOR_PUSH(picked, member);
}

static Members picked_by_list(const Members *from, int count, const int ranks[]) {
  entry_need_not_negative(count, "count", MPI_ERR_ARG);
  if (count)
    NEED(ranks);
  Members picked = {0};
  for (int i = 0; i < count; i++)
    pick(&picked, from, ranks[i]);
  return picked;
}

static Members picked_by_ranges(const Members *from, int count, int ranges[][3]) {
  entry_need_not_negative(count, "count", MPI_ERR_ARG);
  if (count)
    NEED(ranges);
  Members picked = {0};
  for (int i = 0; i < count; i++) {
    long first = ranges[i][0], last = ranges[i][1], stride = ranges[i][2];
    if (!stride || (last - first) * stride < 0)
      entry_fail(MPI_ERR_ARG, "with a stride of %ld from rank %ld to rank %ld", stride, first,
                 last);
    for (long step = 0; step <= (last - first) / stride; step++)
      pick(&picked, from, first + step * stride);
  }
  return picked;
}

static MPI_Group open_without(const Members *from, Members excluded) {
  MPI_Group group = group_open(with_those((Members){0}, from, false, &excluded));
  VECTOR_FREE(&excluded);
  return group;
}

int PMPI_Group_incl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup) {
  ENTER(Group_incl);
  return GIVE(newgroup, group_open(picked_by_list(group_from(group), n, ranks)));
}

int PMPI_Group_excl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup) {
  ENTER(Group_excl);
  return GIVE(newgroup,
              open_without(group_from(group), picked_by_list(group_from(group), n, ranks)));
}

int PMPI_Group_range_incl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup) {
  ENTER(Group_range_incl);
  return GIVE(newgroup, group_open(picked_by_ranges(group_from(group), n, ranges)));
}

int PMPI_Group_range_excl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup) {
  ENTER(Group_range_excl);
  return GIVE(newgroup,
              open_without(group_from(group), picked_by_ranges(group_from(group), n, ranges)));
}
