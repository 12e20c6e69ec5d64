cmake_minimum_required(VERSION 3.25)
project(everyway C)

option(EVERYWAY_TESTS "Build the tests" OFF)
option(EVERYWAY_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
# Assertions stay on.
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")
set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Werror)

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.72 jansson libdw libelf)
pkg_check_modules(XXHASH REQUIRED libxxhash)
pkg_check_modules(MPICH REQUIRED mpich)

include(cmake/Lists.cmake)
include_directories(src ${GENERATED})
include_directories(SYSTEM ${MPICH_INCLUDEDIR})

set(MPI_SHARED_SOURCES src/program/mpi/basic.c src/program/mpi/call.c src/program/mpi/reduce.c)
set_source_files_properties(src/program/mpi/reduce.c PROPERTIES COMPILE_OPTIONS -fwrapv)

# The checker.
file(GLOB CHECKER_SOURCES CONFIGURE_DEPENDS
     src/base/*.c src/report/*.c src/search/*.c src/search/*/*.c src/spec/*.c src/spec/*/*.c
     src/program/build/*.c src/program/explore/*.c
     src/program/mpi/check.c src/program/mpi/search/*.c src/program/threads/*.c)
add_library(checker STATIC ${CHECKER_SOURCES} ${MPI_SHARED_SOURCES})
target_link_libraries(checker PUBLIC PkgConfig::LIBRARIES m)
target_compile_definitions(checker PUBLIC MPICH_INCLUDE_FOLDER="${MPICH_INCLUDEDIR}"
                                          MPICH_LIBRARY_FOLDER="${MPICH_LIBDIR}")

file(GLOB CLI_SOURCES CONFIGURE_DEPENDS src/cli/*.c)
add_executable(everyway ${CLI_SOURCES})
target_link_libraries(everyway checker)
# What the native code of a specification calls.
foreach(prefix workspace scope_ value_ integer_ set_ function_ sequence_ cells_ runtime_)
  target_link_options(everyway PRIVATE LINKER:--export-dynamic-symbol=${prefix}*)
endforeach()
file(CREATE_LINK everyway ${CMAKE_BINARY_DIR}/everyway-cc SYMBOLIC)
file(CREATE_LINK everyway ${CMAKE_BINARY_DIR}/everyway-c++ SYMBOLIC)

# The libraries that `everyway check` loads into a program, one for each engine.
file(GLOB RUNTIME_SOURCES CONFIGURE_DEPENDS src/program/runtime/*.c)
list(FILTER RUNTIME_SOURCES EXCLUDE REGEX "/processor_[^/]*$")
list(APPEND RUNTIME_SOURCES src/program/runtime/processor_${CMAKE_SYSTEM_PROCESSOR}.c)
# The compiler must not turn the insides of calloc into a call of calloc.
set_source_files_properties(src/program/runtime/malloc.c src/program/threads/inside/strings.c
                            PROPERTIES COMPILE_OPTIONS -fno-builtin)
set_source_files_properties(src/program/threads/inside/once.c PROPERTIES COMPILE_OPTIONS -fexceptions)

function(add_program_library name type)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} ${type} ${sources})
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
                                           LIBRARY_OUTPUT_DIRECTORY lib)
  # After a tail call, a function that we replace would take our own call for the program's.
  target_compile_options(${name} PRIVATE -ftls-model=initial-exec -fno-plt -fno-optimize-sibling-calls)
  add_dependencies(everyway ${name})
  # AddressSanitizer needs the heap and the system calls that these libraries take over, so they get
  # only the checks of undefined behaviour, as traps.
  if(EVERYWAY_SANITIZE)
    target_compile_options(${name} PRIVATE -fsanitize=undefined -fno-sanitize=null,nonnull-attribute
                                           -fsanitize-undefined-trap-on-error)
  endif()
endfunction()

add_program_library(runtime OBJECT ${RUNTIME_SOURCES})

# This one takes MPICH's place, under both names of MPICH's interface.
add_program_library(everyway-mpi SHARED src/program/mpi/rank/*.c ${MPI_SHARED_SOURCES} src/base/vector.c)
target_link_libraries(everyway-mpi runtime)
set_target_properties(everyway-mpi PROPERTIES NO_SONAME ON)
target_compile_definitions(everyway-mpi PRIVATE HAVE_VISIBILITY)
target_link_options(everyway-mpi PRIVATE -static-libgcc ${GENERATED}/mpi_names.ld
                    LINKER:-soname,libmpich.so.12,-z,initfirst,-z,now,--exclude-libs,ALL)
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
file(CREATE_LINK libeveryway-mpi.so ${CMAKE_BINARY_DIR}/lib/libmpi.so.12 SYMBOLIC)

add_program_library(everyway-threads SHARED src/program/memory/*.c
                    src/program/threads/graph/*.c src/program/threads/inside/*.c)
target_link_libraries(everyway-threads runtime)
target_compile_options(everyway-threads PRIVATE -O3)
set_source_files_properties(src/program/threads/inside/hooks.c
                            PROPERTIES COMPILE_OPTIONS -foptimize-sibling-calls)
target_link_options(everyway-threads PRIVATE LINKER:-z,initfirst,-z,now,-Bsymbolic-functions)

# What a program with hooks needs in order to run on its own.
add_program_library(everyway-hooks SHARED src/program/threads/alone/*.c)
target_link_libraries(everyway-hooks atomic)
foreach(header everyway.h bits/c++config.h)
  configure_file(src/program/threads/include/${header} lib/include/${header} COPYONLY)
endforeach()

if(EVERYWAY_SANITIZE)
  target_compile_options(checker PUBLIC -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(checker PUBLIC -fsanitize=address,undefined)
endif()

if(EVERYWAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
