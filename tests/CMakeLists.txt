pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 REQUIRED)

# Unit tests mirror src/.
file(GLOB_RECURSE UNIT_TESTS CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${UNIT_TESTS})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} checker PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_test(NAME cases COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run_cases.py
                            $<TARGET_FILE:everyway> ${CMAKE_CURRENT_SOURCE_DIR}/cases ${CMAKE_SOURCE_DIR}/examples
                            ${CMAKE_SOURCE_DIR}/bench/programs)

add_test(NAME commands COMMAND Python3::Interpreter -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/commands)
set_tests_properties(commands PROPERTIES ENVIRONMENT EVERYWAY=$<TARGET_FILE:everyway>)

add_executable(mpi_interpreter oracle/mpi/interpreter.c oracle/mpi/script.c)
target_link_libraries(mpi_interpreter mpich)
add_executable(test_mpi_oracle oracle/mpi/test_mpi_oracle.c oracle/mpi/brute_force.c oracle/mpi/script.c)
target_link_libraries(test_mpi_oracle PkgConfig::LIBRARIES)

file(GLOB LITMUS_SOURCES oracle/threads/interpreter.c oracle/threads/litmus.c)
add_custom_command(OUTPUT thread_interpreter COMMAND everyway cc -O1 ${LITMUS_SOURCES} -o thread_interpreter
                   DEPENDS everyway ${LITMUS_SOURCES} VERBATIM)
add_custom_target(interpreter_with_hooks ALL DEPENDS thread_interpreter)
# Only for its warnings and for the linter.
add_library(interpreter_without_hooks OBJECT oracle/threads/interpreter.c)
add_executable(test_thread_oracle oracle/threads/test_thread_oracle.c oracle/threads/axioms.c
                                  oracle/threads/brute_force.c oracle/threads/litmus.c)
target_link_libraries(test_thread_oracle PkgConfig::LIBRARIES)

if(EVERYWAY_SANITIZE)
  set(ORACLE_SEEDS 300)
  set(SEEDS_interpreter 100)
  set(SEEDS_native 15)
else()
  set(ORACLE_SEEDS 2000)
  set(SEEDS_interpreter 500)
  set(SEEDS_native 50)
endif()
foreach(first 0 ${ORACLE_SEEDS})
  add_test(NAME mpi_oracle_from_${first}
           COMMAND test_mpi_oracle $<TARGET_FILE:everyway> $<TARGET_FILE:mpi_interpreter> ${first} ${ORACLE_SEEDS})
  add_test(NAME thread_oracle_from_${first}
           COMMAND test_thread_oracle $<TARGET_FILE:everyway> ${CMAKE_CURRENT_BINARY_DIR}/thread_interpreter
                   ${first} ${ORACLE_SEEDS})
endforeach()

# Every run of these tests starts with an empty cache.
set(ORACLE_CACHE ${CMAKE_CURRENT_BINARY_DIR}/cache)
add_test(NAME empty_cache COMMAND ${CMAKE_COMMAND} -E rm -rf ${ORACLE_CACHE})
set_tests_properties(empty_cache PROPERTIES FIXTURES_SETUP cache)

# A sanitizer's usual exit status is also that of a finding.
set(ORACLE_ENVIRONMENT XDG_CACHE_HOME=${ORACLE_CACHE} ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99)

file(GLOB SPEC_ORACLES CONFIGURE_DEPENDS oracle/*/test_*_oracle.py)
foreach(script ${SPEC_ORACLES})
  get_filename_component(name ${script} NAME_WE)
  set(first 0)
  foreach(engine interpreter native)
    add_test(NAME ${name}_${engine}
             COMMAND Python3::Interpreter -B ${script} $<TARGET_FILE:everyway> ${first} ${SEEDS_${engine}})
    set_tests_properties(${name}_${engine} PROPERTIES FIXTURES_REQUIRED cache
                         ENVIRONMENT "${ORACLE_ENVIRONMENT};EVERYWAY_OPTIONS=--engine ${engine}")
    math(EXPR first "${first} + ${SEEDS_${engine}}")
  endforeach()
endforeach()
