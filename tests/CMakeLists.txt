# Each library/test_*.c and property/test_*.c is a cmocka program, linked with support/*.c.
# Each cli/test_*.py is a unittest file that runs the program named by $ZERMELO.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 REQUIRED)

set(environment ZERMELO=${PROJECT_BINARY_DIR}/zermelo ZERMELO_BUILD=${PROJECT_BINARY_DIR}
                XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache PYTHONDONTWRITEBYTECODE=1)
if(ZERMELO_SANITIZE)
  # This `cc` puts compiled rules and emitted programs under the sanitizers too; but not a
  # test's own faulty solution, whose fault they would change.
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/sanitizing/cc CONTENT [[#!/bin/sh
case $* in *faulty.c*) exec "@CMAKE_C_COMPILER@" "$@" ;; esac
exec "@CMAKE_C_COMPILER@" -fsanitize=address,undefined -fno-sanitize-recover=all @quick_linker@ \
  -include "@CMAKE_CURRENT_SOURCE_DIR@/support/no_leak_check.h" "$@"
]] @ONLY)
  execute_process(COMMAND chmod +x ${PROJECT_BINARY_DIR}/sanitizing/cc)
  list(APPEND environment ZERMELO_SANITIZED=1 PATH=${PROJECT_BINARY_DIR}/sanitizing:$ENV{PATH})
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_options(test_support PUBLIC -O0 -Wall -Wextra $<$<BOOL:${ZERMELO_STRICT}>:-Werror>)
target_compile_definitions(test_support PRIVATE
                           UNOPTIMISED_CC="${CMAKE_CURRENT_SOURCE_DIR}/support/unoptimised-cc")
target_link_libraries(test_support PUBLIC zermelo_objects PkgConfig::CMOCKA)

file(GLOB tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS
     library/test_*.c property/test_*.c cli/test_*.py)
foreach(test IN LISTS tests)
  string(REGEX REPLACE "/test_(.*)\\.(c|py)$" "_\\1" name ${test})
  if(test MATCHES "\\.c$")
    add_executable(${name} ${test})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
  else()
    add_test(NAME ${name} COMMAND Python3::Interpreter tests/${test})
  endif()
  set_tests_properties(${name} PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                                          ENVIRONMENT "${environment}" TIMEOUT 600)
endforeach()
# The longest start first, so that no core idles at the end.
set_tests_properties(cli_faults cli_emit cli_list_formulas cli_proofs property_board property_random_rules
                     PROPERTIES COST 1000)

# Each fuzz/fuzz_*.c is a libFuzzer target; fuzz/run sets the compiler and its flags. In other
# builds they are left out, but known to the linter.
file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source IN LISTS fuzz_targets)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source} fuzz/fuzzing.c)
  target_include_directories(${name} PRIVATE . ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE zermelo_objects)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()

file(GLOB linted_only CONFIGURE_DEPENDS lint/*.c ../web/wasm/*.c)
add_library(linted_only OBJECT EXCLUDE_FROM_ALL ${linted_only})
target_include_directories(linted_only PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(linted_only PRIVATE zermelo_objects)
