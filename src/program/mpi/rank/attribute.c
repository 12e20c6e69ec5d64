#include "program/mpi/rank/attribute.h"

#include "program/mpi/rank/communicator.h"
#include "program/mpi/rank/datatype.h"
#include "program/runtime/control.h"

#include <stdio.h>

// MPICH's handles are all `int`, so one type of callback serves communicators and datatypes.
struct Key {
  Object object;
  HandleKind owner_kind;
  MPI_Copy_function *copy;
  MPI_Delete_function *delete;
  void *extra_state;
};

// What MPI_COMM_DUP_FN stands for in MPICH's header.
EXPORTED int MPIR_Dup_fn(MPI_Comm oldcomm, int keyval, void *extra_state, void *attribute_val_in,
                         void *attribute_val_out, int *flag) {
  (void)oldcomm, (void)keyval, (void)extra_state;
  *(void **)attribute_val_out = attribute_val_in;
  *flag = 1;
  return MPI_SUCCESS;
}

static void check_callback(int code) {
  if (code != MPI_SUCCESS)
    entry_fail(code, "and an attribute's callback returns the error %d", code);
}

void attribute_copy_all(int old_owner, const Attributes *from, Attributes *to) {
  for (int i = 0; i < from->values.count; i++) {
    Attribute old = from->values.items[i], copy = {old.key, NULL};
    int is_kept = 0;
    if (old.key->copy)
      check_callback(old.key->copy(old_owner, old.key->object.handle, old.key->extra_state,
                                   old.value, &copy.value, &is_kept));
    if (is_kept)
      VECTOR_PUSH(&to->values, copy);
  }
}

static Attribute *find(const Attributes *attributes, const Key *key) {
  VECTOR_EACH(attribute, &attributes->values)
    if (attribute->key == key)
      return attribute;
  return NULL;
}

static int delete_value(int owner, Attributes *attributes, const Key *key) {
  Attribute *found = find(attributes, key);
  if (found && key->delete)
    check_callback(key->delete (owner, key->object.handle, found->value, key->extra_state));
  // The callback may have changed the list.
  if ((found = find(attributes, key))) {
    memmove(found, found + 1, (VECTOR_LAST(&attributes->values) - found) * sizeof *found);
    attributes->values.count--;
  }
  return MPI_SUCCESS;
}

void attribute_delete_all(int owner, Attributes *attributes) {
  while (attributes->values.count)
    delete_value(owner, attributes, VECTOR_LAST(&attributes->values)->key);
}

static Key *key_from(HandleKind owner_kind, int handle) {
  Key *key = handle_find(HANDLE_KEY, handle);
  if (key->owner_kind != owner_kind)
    entry_fail(MPI_ERR_KEYVAL, "with an attribute key for another kind of object");
  return key;
}

static int create_key(Key key, int *keyval) {
  NEED(keyval);
  Key *created = malloc(sizeof *created);
  *created = key;
  return GIVE(keyval, handle_open(HANDLE_KEY, &created->object));
}

static int free_key(HandleKind owner_kind, int *keyval) {
  return GIVE(keyval, handle_close(HANDLE_KEY, &key_from(owner_kind, *keyval)->object));
}

static int set_value(int owner, Attributes *attributes, Key *key, void *value) {
  delete_value(owner, attributes, key);
  VECTOR_PUSH(&attributes->values, (Attribute){key, value});
  return MPI_SUCCESS;
}

static int get_value(const Attributes *attributes, const Key *key, void **value, int *flag) {
  NEED(value);
  const Attribute *found = find(attributes, key);
  if (found)
    *value = found->value;
  return GIVE(flag, found != NULL);
}

static int get_predefined(int keyval, void **value, int *flag) {
  NEED(value);
  static int values[MPI_APPNUM - MPI_TAG_UB + 1];
  int *slot = &values[keyval - MPI_TAG_UB];
  *slot = keyval == MPI_TAG_UB          ? COMMUNICATOR_HIGHEST_TAG
          : keyval == MPI_HOST          ? MPI_PROC_NULL
          : keyval == MPI_IO            ? MPI_ANY_SOURCE
          : keyval == MPI_UNIVERSE_SIZE ? link_settings()->actor_count
          : keyval == MPI_LASTUSEDCODE  ? errors_last_code()
                                        : 0;
  *value = slot;
  return GIVE(flag, 1);
}

static int set_name(Attributes *attributes, const char *name) {
  NEED(name);
  attributes->name = strndup(name, MPI_MAX_OBJECT_NAME - 1);
  return MPI_SUCCESS;
}

static int get_name(const Attributes *attributes, char *name, int *resultlen) {
  NEED(name);
  return GIVE(resultlen,
              snprintf(name, MPI_MAX_OBJECT_NAME, "%s", attributes->name ? attributes->name : ""));
}

int PMPI_Comm_create_keyval(MPI_Comm_copy_attr_function *comm_copy_attr_fn,
                            MPI_Comm_delete_attr_function *comm_delete_attr_fn, int *comm_keyval,
                            void *extra_state) {
  ENTER(Comm_create_keyval);
  return create_key(
      (Key){.owner_kind = HANDLE_COMMUNICATOR, comm_copy_attr_fn, comm_delete_attr_fn, extra_state},
      comm_keyval);
}

int PMPI_Comm_free_keyval(int *comm_keyval) {
  ENTER(Comm_free_keyval);
  return free_key(HANDLE_COMMUNICATOR, comm_keyval);
}

int PMPI_Comm_set_attr(MPI_Comm comm, int comm_keyval, void *attribute_val) {
  ENTER(Comm_set_attr);
  Attributes *attributes = &communicator_from(comm)->attributes;
  return set_value(comm, attributes, key_from(HANDLE_COMMUNICATOR, comm_keyval), attribute_val);
}

int PMPI_Comm_get_attr(MPI_Comm comm, int comm_keyval, void *attribute_val, int *flag) {
  ENTER(Comm_get_attr);
  const Attributes *attributes = &communicator_from(comm)->attributes;
  if (comm_keyval >= MPI_TAG_UB && comm_keyval <= MPI_APPNUM)
    return get_predefined(comm_keyval, attribute_val, flag);
  return get_value(attributes, key_from(HANDLE_COMMUNICATOR, comm_keyval), attribute_val, flag);
}

int PMPI_Comm_delete_attr(MPI_Comm comm, int comm_keyval) {
  ENTER(Comm_delete_attr);
  Attributes *attributes = &communicator_from(comm)->attributes;
  return delete_value(comm, attributes, key_from(HANDLE_COMMUNICATOR, comm_keyval));
}

int PMPI_Comm_set_name(MPI_Comm comm, const char *comm_name) {
  ENTER(Comm_set_name);
  return set_name(&communicator_from(comm)->attributes, comm_name);
}

int PMPI_Comm_get_name(MPI_Comm comm, char *comm_name, int *resultlen) {
  ENTER(Comm_get_name);
  static const Attributes of_null = {.name = "MPI_COMM_NULL"};
  return get_name(comm == MPI_COMM_NULL ? &of_null : &communicator_from(comm)->attributes,
                  comm_name, resultlen);
}

int PMPI_Type_create_keyval(MPI_Type_copy_attr_function *type_copy_attr_fn,
                            MPI_Type_delete_attr_function *type_delete_attr_fn, int *type_keyval,
                            void *extra_state) {
  ENTER(Type_create_keyval);
  return create_key(
      (Key){.owner_kind = HANDLE_DATATYPE, type_copy_attr_fn, type_delete_attr_fn, extra_state},
      type_keyval);
}

int PMPI_Type_free_keyval(int *type_keyval) {
  ENTER(Type_free_keyval);
  return free_key(HANDLE_DATATYPE, type_keyval);
}

int PMPI_Type_set_attr(MPI_Datatype datatype, int type_keyval, void *attribute_val) {
  ENTER(Type_set_attr);
  return set_value(datatype, &datatype_from(datatype)->attributes,
                   key_from(HANDLE_DATATYPE, type_keyval), attribute_val);
}

int PMPI_Type_get_attr(MPI_Datatype datatype, int type_keyval, void *attribute_val, int *flag) {
  ENTER(Type_get_attr);
  return get_value(&datatype_from(datatype)->attributes, key_from(HANDLE_DATATYPE, type_keyval),
                   attribute_val, flag);
}

int PMPI_Type_delete_attr(MPI_Datatype datatype, int type_keyval) {
  ENTER(Type_delete_attr);
  return delete_value(datatype, &datatype_from(datatype)->attributes,
                      key_from(HANDLE_DATATYPE, type_keyval));
}

int PMPI_Type_set_name(MPI_Datatype datatype, const char *type_name) {
  ENTER(Type_set_name);
  return set_name(&datatype_from(datatype)->attributes, type_name);
}

int PMPI_Type_get_name(MPI_Datatype datatype, char *type_name, int *resultlen) {
  ENTER(Type_get_name);
  static const Attributes of_null = {.name = "MPI_DATATYPE_NULL"};
  return get_name(datatype == MPI_DATATYPE_NULL ? &of_null : &datatype_from(datatype)->attributes,
                  type_name, resultlen);
}

OLD_NAME(Keyval_create, Comm_create_keyval);
OLD_NAME(Keyval_free, Comm_free_keyval);
OLD_NAME(Attr_put, Comm_set_attr);
OLD_NAME(Attr_get, Comm_get_attr);
OLD_NAME(Attr_delete, Comm_delete_attr);
