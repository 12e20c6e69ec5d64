// refusals.c: a weak definition of every function that MPICH exports, which refuses the call by
// name. The definitions in the other files of this folder take their places.
#include "program/runtime/control.h"
#include "program/runtime/trouble.h"

#define REFUSE(symbol, name) \
  EXPORTED __attribute__((weak)) void symbol(void) { \
    trouble_unsupported("calls %s", name); \
  }

#define MPI_CALL(name) REFUSE(P##name, #name)
#include "mpi_call_list.h"

// MPICH's C++ and Fortran libraries do not load without the rest.
REFUSE(MPII_Op_set_cxx, "MPI::Op::Init")
REFUSE(MPII_Errhandler_set_cxx, "MPI::Comm::Create_errhandler")
REFUSE(MPII_Keyval_set_proxy, "Create_keyval from C++ or Fortran")
REFUSE(MPII_Grequest_set_lang_f77, "MPI_Grequest_start")
REFUSE(MPII_Comm_get_attr, "MPI_Comm_get_attr from Fortran")
REFUSE(MPII_Comm_set_attr, "MPI_Comm_set_attr from Fortran")
REFUSE(MPII_Type_get_attr, "MPI_Type_get_attr from Fortran")
REFUSE(MPII_Type_set_attr, "MPI_Type_set_attr from Fortran")
REFUSE(MPII_Win_get_attr, "MPI_Win_get_attr")
REFUSE(MPII_Win_set_attr, "MPI_Win_set_attr")

EXPORTED void *MPI_UNWEIGHTED, *MPI_WEIGHTS_EMPTY, *MPI_F_STATUS_IGNORE, *MPI_F_STATUSES_IGNORE,
    *MPI_F08_STATUS_IGNORE, *MPI_F08_STATUSES_IGNORE, *MPI_T_PVAR_ALL_HANDLES;
EXPORTED int MPIR_F08_MPI_IN_PLACE, MPIR_F08_MPI_BOTTOM, MPIR_F08_MPI_STATUS_IGNORE_OBJ[5],
    MPIR_F08_MPI_STATUSES_IGNORE_OBJ[5];
