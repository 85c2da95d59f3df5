# Run as a script: writes to OUTPUT the table that src/base/embedded.h declares, from the FILES
# under ROOT.
set(code "#include \"base/embedded.h\"\n\nconst EmbeddedFile embedded_files[] = {\n")
foreach(path IN LISTS FILES)
  file(READ ${ROOT}/${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND code "    {\"${path}\", \"${bytes}\"},\n")
endforeach()
list(LENGTH FILES count)
file(WRITE ${OUTPUT} "${code}};\nconst size_t embedded_file_count = ${count};\n")
