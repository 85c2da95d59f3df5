# The libraries that we link with, from the sources that web/setup.sh has put in ${SOURCES}. Their
# own configure scripts would take minutes to learn these few facts.

# Clang is called with emcc's flags, since starting emcc takes longer than most files do. There is
# no -msimd128, whose loads Binaryen cannot lower.
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags -sMEMORY64=2 -Wno-version-check
                OUTPUT_VARIABLE emcc_flags OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config LLVM_ROOT
                OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE)
string(REPLACE "<CMAKE_C_COMPILER>" "\"${llvm}/clang\" ${emcc_flags}" CMAKE_C_COMPILE_OBJECT
               "${CMAKE_C_COMPILE_OBJECT}")
# A rule of C++: in C, an enumerator is an int.
list(APPEND warnings -Wno-enum-float-conversion)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(settings ${PROJECT_BINARY_DIR}/settings)

file(READ ${SOURCES}/isl/Makefile.am isl_files)
string(REGEX MATCH "libisl_la_SOURCES =([^\n]*\\\\\n)*[^\n]*" isl_files "${isl_files}")
string(REGEX MATCHALL "[a-z_]+\\.c" isl_files "${isl_files}")
# Scheduling, code generation and counting are never called.
list(FILTER isl_files EXCLUDE REGEX
     "ast|schedul|flow|bernstein|bound|fold|polynomial|range|closure|vertices|union|input|output|stream|obj|print")
list(APPEND isl_files isl_imath.c isl_int_sioimath.c isl_val_sioimath.c imath_wrap/gmp_compat.c
     imath_wrap/imath.c imath_wrap/imrat.c)
list(TRANSFORM isl_files PREPEND ${SOURCES}/isl/)
file(CONFIGURE OUTPUT ${settings}/isl/stdint.h CONTENT "#include <stdint.h>\n")
file(CONFIGURE OUTPUT ${settings}/gitversion.h CONTENT "#define GIT_HEAD_ID \"isl\"\n")
file(CONFIGURE OUTPUT ${settings}/isl_config.h CONTENT [[
#define HAVE___ATTRIBUTE__ 1
#define HAVE_DECL_FFS 1
#define HAVE_DECL_STRCASECMP 1
#define USE_IMATH_FOR_MP 1
#define USE_SMALL_INT_OPT 1
#include <isl_config_post.h>
]])

set(json_inline inline)
foreach(feature long_long localeconv atomic_builtins sync_builtins)
  set(json_have_${feature} 1)
endforeach()
file(CONFIGURE OUTPUT ${settings}/jansson_private_config.h CONTENT "#define HAVE_STDINT_H 1\n")
configure_file(${SOURCES}/jansson/src/jansson_config.h.in ${settings}/jansson_config.h @ONLY)
configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${settings}/pnglibconf.h COPYONLY)

file(GLOB other_files ${SOURCES}/jansson/src/*.c ${SOURCES}/libpng1.6/png*.c ${SOURCES}/zlib/*.c
     ${SOURCES}/xxhash/xxhash.c)
list(FILTER other_files EXCLUDE REGEX "/(pngtest|gz[a-z]*)\\.c$")

add_library(libraries STATIC ${isl_files} ${other_files})
target_compile_options(libraries PRIVATE -w -Os)
target_compile_definitions(libraries PRIVATE HAVE_STDINT_H)
target_include_directories(libraries PRIVATE ${SOURCES}/isl ${SOURCES}/isl/imath_wrap)
target_include_directories(
  libraries SYSTEM PUBLIC ${settings} ${SOURCES}/isl/include ${SOURCES}/jansson/src
  ${SOURCES}/libpng1.6 ${SOURCES}/zlib ${SOURCES}/xxhash)
set(libraries libraries)
