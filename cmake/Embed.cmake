# Run as a script: writes to OUTPUT the table that src/base/embedded.h declares, from the FILES
# under ROOT.
set(code "#include \"base/embedded.h\"\n\nconst EmbeddedFile embedded_files[] = {\n")
# A space sorts before any letter or dash, so "nim" comes before "nim-misere".
list(TRANSFORM FILES REPLACE "\\.game$" " ")
list(SORT FILES)
list(TRANSFORM FILES REPLACE " $" ".game")
foreach(path IN LISTS FILES)
  set(name 0)
  if(path MATCHES "^games/(.*)\\.game$")
    set(name "\"${CMAKE_MATCH_1}\"")
  endif()
  file(READ ${ROOT}/${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND code "    {\"${path}\", \"${bytes}\", ${name}},\n")
endforeach()
list(LENGTH FILES count)
file(WRITE ${OUTPUT} "${code}};\nconst size_t embedded_file_count = ${count};\n")
