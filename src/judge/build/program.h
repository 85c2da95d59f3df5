/* A solution or a checker: built from its source if need be, in a private temporary folder. */
#pragma once

#include "judge/build/method.h"
#include "os/process.h"

/* Zeroed but for the context, it is empty. */
typedef struct {
    Context *context;
    bool is_sanitized; /* may be set too; then there are no words unless the language can be */
    Arena arena;
    Launcher launcher;
    const char *folder;
    VECTOR(const char *) words; /* the command */
    const char *method;         /* of a `class Solution`; NULL for a whole program */
    bool takes_sizes;           /* the method is also given the lengths of its lists */
    const char *package;        /* that has its tools, or NULL */
    size_t usual_tests;         /* fewer for a language that is slow to start; else 0 */
} Program;

/* `path` is a source file in a language of the table, or an executable. A `class Solution` is
 * recognised only when `layout` says what to call it with. */
bool program_from_file(Program *program, const char *path, const Layout *layout);
/* `words` ends with NULL, and must outlive the program. */
bool program_from_command(Program *program, const char *const *words);
/* Removes the folder too. */
void program_free(Program *program);

/* Writes a file in the folder, and gives its path in `path`. */
bool program_save(Program *program, const char *name, const char *bytes, size_t length, Text *path);
/* Runs it with the launch's words, which may be NULL, as further arguments. */
bool program_run(Program *program, Launch launch, Finished *finished);
