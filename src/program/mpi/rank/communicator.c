#include "program/mpi/rank/communicator.h"

#include "program/mpi/rank/exchange.h"

Communicator *communicator_world, *communicator_self;

static Communicator *create(Members members, uint64_t seed, ErrorHandler *error_handler) {
  static int created;
  size_t size = members.count * sizeof *members.items;
  Communicator *communicator = malloc(sizeof *communicator);
  *communicator = (Communicator){.number = created++,
                                 .rank = group_rank_of(&members, link_settings()->actor),
                                 .members = members,
                                 .context = hash_bytes(members.items, size, seed),
                                 .error_handler = error_handler};
  NewCommunicator body = {communicator->context, communicator->rank};
  link_emit(
      &(Record){RECORD_COMMUNICATOR, RECORD_BODY(body), .data = members.items, .data_size = size});
  return communicator;
}

static Communicator *create_predefined(MPI_Comm handle, const char *name, int first, int count) {
  Members members = {0};
  for (int rank = first; rank < first + count; rank++)
    VECTOR_PUSH(&members, rank);
  Communicator *communicator = create(members, handle, errors_handler_from(MPI_ERRORS_ARE_FATAL));
  communicator->object.handle = handle;
  communicator->attributes.name = name;
  return communicator;
}

void communicator_start(void) {
  const Settings *settings = link_settings();
  communicator_world =
      create_predefined(MPI_COMM_WORLD, "MPI_COMM_WORLD", 0, settings->actor_count);
  communicator_self = create_predefined(MPI_COMM_SELF, "MPI_COMM_SELF", settings->actor, 1);
}

Communicator *communicator_from(MPI_Comm handle) {
  Communicator *communicator = handle == MPI_COMM_WORLD  ? communicator_world
                               : handle == MPI_COMM_SELF ? communicator_self
                                                         : handle_find(HANDLE_COMMUNICATOR, handle);
  if (!entry->communicator)
    entry->communicator = communicator;
  return communicator;
}

static Communicator *open_child(const Communicator *parent, Members members, uint64_t seed) {
  if (group_rank_of(&members, link_settings()->actor) == MPI_UNDEFINED)
    return NULL;
  Communicator *child = create(members, hash_mix(parent->context, seed), parent->error_handler);
  handle_open(HANDLE_COMMUNICATOR, &child->object);
  return child;
}

Communicator *communicator_derive(const Communicator *parent, Members members) {
  return open_child(parent, members, parent->collectives);
}

MPI_Comm communicator_handle(const Communicator *communicator) {
  return communicator ? communicator->object.handle : MPI_COMM_NULL;
}

int PMPI_Comm_size(MPI_Comm comm, int *size) {
  ENTER(Comm_size);
  const Communicator *communicator = communicator_from(comm);
  return GIVE(size, communicator->members.count);
}

int PMPI_Comm_rank(MPI_Comm comm, int *rank) {
  ENTER(Comm_rank);
  const Communicator *communicator = communicator_from(comm);
  return GIVE(rank, communicator->rank);
}

int PMPI_Comm_group(MPI_Comm comm, MPI_Group *group) {
  ENTER(Comm_group);
  const Communicator *communicator = communicator_from(comm);
  return GIVE(group, group_open(communicator->members));
}

int PMPI_Comm_test_inter(MPI_Comm comm, int *flag) {
  ENTER(Comm_test_inter);
  communicator_from(comm);
  return GIVE(flag, 0);
}

int PMPI_Comm_get_parent(MPI_Comm *parent) {
  ENTER(Comm_get_parent);
  return GIVE(parent, MPI_COMM_NULL);
}

int PMPI_Comm_compare(MPI_Comm comm1, MPI_Comm comm2, int *result) {
  ENTER(Comm_compare);
  const Communicator *left = communicator_from(comm1), *right = communicator_from(comm2);
  int likeness = group_compare(&left->members, &right->members);
  return GIVE(result, likeness == MPI_IDENT && left != right ? MPI_CONGRUENT : likeness);
}

int PMPI_Comm_dup(MPI_Comm comm, MPI_Comm *newcomm) {
  ENTER(Comm_dup);
  Communicator *parent = communicator_from(comm);
  NEED(newcomm);
  exchange_nothing(parent, 0);
  Attributes attributes = {0};
  *newcomm = MPI_COMM_NULL;
  attribute_copy_all(comm, &parent->attributes, &attributes);
  Communicator *copy = communicator_derive(parent, parent->members);
  copy->attributes = attributes;
  copy->grid = parent->grid;
  return GIVE(newcomm, communicator_handle(copy));
}

static Members subgroup_from(const Communicator *parent, MPI_Group group) {
  const Members *members = group_from(group);
  VECTOR_EACH(member, members)
    if (group_rank_of(&parent->members, *member) == MPI_UNDEFINED)
      entry_fail(MPI_ERR_GROUP, "with a group that is not part of the communicator");
  return *members;
}

int PMPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *newcomm) {
  ENTER(Comm_create);
  Communicator *parent = communicator_from(comm);
  Members members = subgroup_from(parent, group);
  NEED(newcomm);
  exchange_nothing(parent, 0);
  return GIVE(newcomm, communicator_handle(communicator_derive(parent, members)));
}

// Only the group takes part, so its members tell their calls apart by counting like calls.
static uint64_t count_like_calls(uint64_t likeness) {
  static VECTOR(uint64_t) calls;
  uint64_t count = 0;
  VECTOR_EACH(call, &calls)
    count += *call == likeness;
  VECTOR_PUSH(&calls, likeness);
  return hash_mix(likeness, count);
}

int PMPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *newcomm) {
  ENTER(Comm_create_group);
  const Communicator *parent = communicator_from(comm);
  Members members = subgroup_from(parent, group);
  entry_need_not_negative(tag, "tag", MPI_ERR_TAG);
  NEED(newcomm);
  uint64_t likeness = hash_bytes(members.items, members.count * sizeof(int), parent->context + tag);
  Communicator *child = open_child(parent, members, count_like_calls(likeness));
  if (child)
    exchange_nothing(child, 0);
  return GIVE(newcomm, communicator_handle(child));
}

typedef struct {
  int colour;
  int key;
  int rank;
} Wish;

static int compare_wishes(const void *left, const void *right) {
  const Wish *a = left, *b = right;
  return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->rank - b->rank;
}

static MPI_Comm split(Communicator *parent, int colour, int key) {
  int size = parent->members.count, fields = sizeof(Wish) / sizeof(int);
  Wish own = {colour, key, parent->rank}, *wishes = calloc(size, sizeof *wishes);
  Exchange exchange = exchange_begin(parent);
  exchange_give(&exchange, EVERYONE, buffer_from(&own, fields, MPI_INT));
  if (colour != MPI_UNDEFINED)
    exchange_take(&exchange, 0, size, buffer_from(wishes, fields, MPI_INT));
  exchange_finish(&exchange);
  qsort(wishes, size, sizeof *wishes, compare_wishes);
  Members members = {0};
  for (int i = 0; i < size; i++)
    if (wishes[i].colour == colour)
      VECTOR_PUSH(&members, parent->members.items[wishes[i].rank]);
  free(wishes);
  return communicator_handle(communicator_derive(parent, members));
}

int PMPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *newcomm) {
  ENTER(Comm_split);
  Communicator *parent = communicator_from(comm);
  if (color != MPI_UNDEFINED)
    entry_need_not_negative(color, "colour", MPI_ERR_ARG);
  return GIVE(newcomm, split(parent, color, key));
}

int PMPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm) {
  ENTER(Comm_split_type);
  Communicator *parent = communicator_from(comm);
  entry_need_no_info(info);
  trouble_assumption("all ranks run on one machine");
  return GIVE(newcomm, split(parent, split_type == MPI_COMM_TYPE_SHARED ? 0 : MPI_UNDEFINED, key));
}

int PMPI_Comm_free(MPI_Comm *comm) {
  ENTER(Comm_free);
  NEED(comm);
  Communicator *communicator = communicator_from(*comm);
  if (!communicator->object.references)
    entry_fail(MPI_ERR_COMM, "on a predefined communicator");
  attribute_delete_all(*comm, &communicator->attributes);
  exchange_nothing(communicator, 0);
  return GIVE(comm, handle_close(HANDLE_COMMUNICATOR, &communicator->object));
}
