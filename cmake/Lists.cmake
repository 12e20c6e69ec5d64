# Lists that the build makes: MPICH's functions, the kernel's system calls, and embedded files.
set(GENERATED ${CMAKE_BINARY_DIR}/generated)

# Sets `names` to the distinct matches of a pattern in a preprocessed header.
function(find_names names header flag pattern)
  file(WRITE ${GENERATED}/probe.c "#include <${header}>\n")
  execute_process(COMMAND ${CMAKE_C_COMPILER} -E ${flag} -I${MPICH_INCLUDEDIR} ${GENERATED}/probe.c
                  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "${pattern}" matches "${text}")
  list(REMOVE_DUPLICATES matches)
  set(${names} ${matches} PARENT_SCOPE)
endfunction()

# Writes one line for each name, and leaves the file alone if that changes nothing.
function(write_list file names pattern line)
  list(TRANSFORM names REPLACE "${pattern}" "${line}\n")
  list(JOIN names "" text)
  string(REPLACE "<semicolon>" ";" text "${text}")
  file(CONFIGURE OUTPUT ${GENERATED}/${file} CONTENT "${text}")
endfunction()

find_names(calls mpi.h -P "PMPIX?_[A-Za-z0-9_]+ *\\(")
write_list(mpi_call_list.h "${calls}" "^P([A-Za-z0-9_]+).*$" "MPI_CALL(\\1)")
write_list(mpi_names.ld "${calls}" "^P([A-Za-z0-9_]+).*$" "\\1 = P\\1<semicolon>")

find_names(system_calls sys/syscall.h -dM "define SYS_[a-z0-9_]+")
write_list(system_call_list.h "${system_calls}" "^define SYS_(.*)$" "SYSTEM_CALL(\\1)")

function(as_c_string literal text)
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(${literal} "\"${bytes}\"" PARENT_SCOPE)
endfunction()

# The bundled TLA+ modules, as rows of a name and a text.
file(GLOB modules CONFIGURE_DEPENDS ${CMAKE_SOURCE_DIR}/src/spec/tla/modules/*.tla)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules})
set(rows "")
foreach(module ${modules})
  get_filename_component(name ${module} NAME_WE)
  file(READ ${module} text)
  as_c_string(bytes "${text}")
  string(APPEND rows "{\"${name}\", ${bytes}},\n")
endforeach()
file(CONFIGURE OUTPUT ${GENERATED}/bundled_modules.h CONTENT "${rows}")

# The headers that generated C is compiled with, as one string.
set(text "")
foreach(header value/workspace value/value value/integer value/set value/function value/sequence
        value/cells ir/primitives native/runtime)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_SOURCE_DIR}/src/spec/${header}.h)
  file(READ ${CMAKE_SOURCE_DIR}/src/spec/${header}.h part)
  string(REGEX REPLACE "#pragma once|#include \"[^\"]*\"" "" part "${part}")
  string(APPEND text "${part}")
endforeach()
as_c_string(bytes "${text}")
file(CONFIGURE OUTPUT ${GENERATED}/native_runtime.h CONTENT "${bytes}\n")
