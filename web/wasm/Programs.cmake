# MEMORY64=2 keeps `long` and pointers at 64 bits, then lowers the result so that any browser runs
# it. With the stack first, its overflow is a trap and corrupts nothing.
set(link_options -sMEMORY64=2 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=9MB
                 -sINITIAL_MEMORY=32MB -Wl,--stack-first -sDEFAULT_TO_CXX=0 -sAUTO_NATIVE_LIBRARIES=0
                 -Wno-version-check)

add_executable(solver web/wasm/bridge.c web/wasm/positions.c)
target_compile_options(solver PRIVATE ${warnings})
target_link_libraries(solver PRIVATE zermelo_objects)
target_link_options(solver PRIVATE ${link_options} --no-entry -sEXPORT_ES6 -sENVIRONMENT=worker
                    -sEXPORTED_FUNCTIONS=_bridge_answer -sEXPORTED_RUNTIME_METHODS=FS
                    -sDYNAMIC_EXECUTION=0)

# The command line runs in Node, so that its tests can be put to this build too.
target_link_options(zermelo PRIVATE ${link_options} -O1 -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
