cmake_minimum_required(VERSION 3.18)
project(zermelo VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "An exact solver for two-player games of perfect information")

option(ZERMELO_TESTS "Build the tests" OFF)
option(ZERMELO_STRICT "Make warnings errors" OFF)
option(ZERMELO_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(ZERMELO_EMULATE_AVX512 "Build the 64-byte path from AVX2 instructions, to test it anywhere" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
# GCC 12 may rewrite a loop's addresses as offsets from null, take that for a fault, and then drop
# calls of the function as having no effect. Generated code and bench/run use this flag too.
add_compile_options(-fno-delete-null-pointer-checks)
if(ZERMELO_SANITIZE)
  set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
  # The tests link hundreds of programs, each with the sanitizers' libraries.
  find_program(MOLD mold)
  if(MOLD)
    set(quick_linker -fuse-ld=mold)
  endif()
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined ${quick_linker})
  # Relocating the sanitizers' tables would be a third of each start.
  string(APPEND CMAKE_EXE_LINKER_FLAGS " -no-pie")
endif()
set(warnings -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
             $<$<BOOL:${ZERMELO_STRICT}>:-Werror>)

if(EMSCRIPTEN)
  include(web/wasm/Libraries.cmake)
else()
  find_package(Threads REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET isl jansson libpng libxxhash)
  set(libraries PkgConfig::LIBRARIES Threads::Threads m ${CMAKE_DL_LIBS})
endif()
include(cmake/Simd.cmake)

# The files of src/runtime/ and of a support/ folder are text for generated programs.
file(GLOB embedded RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
     games/*.game src/runtime/* src/*/support/*
     src/engine/planar/lanes.[ch] src/engine/planar/lanes_*.h src/engine/planar/slots.*
     src/engine/planar/capped_table.h src/engine/planar/capped_columns.c)
add_custom_command(
  OUTPUT generated/embedded_files.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}"
          -DOUTPUT=generated/embedded_files.c -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${embedded} cmake/Embed.cmake
  VERBATIM)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/[a-z]+/support/[^/]+$")
if(EMSCRIPTEN)
  list(FILTER library_sources EXCLUDE REGEX "/src/os/(host|isolate|process|supervisor|workers).c$")
  list(APPEND library_sources web/wasm/host.c)
endif()
add_library(zermelo_objects OBJECT ${library_sources} generated/embedded_files.c)
add_simd_variants(zermelo_objects ${library_sources})
target_include_directories(zermelo_objects PUBLIC include PRIVATE src)
target_compile_definitions(zermelo_objects PRIVATE ZERMELO_VERSION="${PROJECT_VERSION}")
# A `default` would hide a new kind of node from the compiler.
target_compile_options(zermelo_objects PRIVATE ${warnings} -Wswitch-enum)
target_link_libraries(zermelo_objects PUBLIC ${libraries})

# The program sees only the public header.
file(GLOB program_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(zermelo ${program_sources})
target_compile_options(zermelo PRIVATE ${warnings})
target_link_libraries(zermelo PRIVATE zermelo_objects)

if(EMSCRIPTEN)
  include(web/wasm/Programs.cmake)
else()
  include(cmake/Install.cmake)
endif()
if(ZERMELO_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
