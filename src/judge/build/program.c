#include "judge/build/program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/embedded.h"
#include "judge/build/pasted.h"
#include "os/file.h"

enum { SOURCE_LIMIT = 16 << 20, BUILD_SECONDS = 300 };

/* One source file on its way to a command. */
typedef struct {
    Program *program;
    Context *context;
    const char *path; /* never starts with a dash */
    const Layout *layout;
    Toolchain toolchain;
    const char *source; /* what is built: the path, or a copy */
    const char *owner;
    Text scratch;
    Finished finished;
} Building;

static bool make_folder(Program *program) {
    const char *parent = getenv("TMPDIR");
    if (!parent || *parent != '/') parent = "/tmp";
    char *path = arena_new(program->context, &program->arena, PATH_MAX, 1);
    if (path) program->folder = folder_make(parent, path);
    return program->folder ||
           context_fail(program->context, ZM_SYSTEM, "cannot make a folder in %s: %s", parent,
                        strerror(errno));
}

void program_free(Program *program) {
    launcher_free(program->context, &program->launcher);
    if (program->folder) folder_remove(program->folder);
    memory_free(program->context, program->words.at);
    arena_free(program->context, &program->arena);
}

bool program_save(Program *program, const char *name, const char *bytes, size_t length,
                  Text *path) {
    path->count = 0;
    if (!text_add(program->context, path, "%s/%s", program->folder, name)) return false;
    return file_write(path->at, bytes, length) ||
           context_fail(program->context, ZM_SYSTEM, "cannot write %s: %s", path->at,
                        strerror(errno));
}

static bool add_words(Program *program, const char *const *words) {
    for (; words && *words; words++)
        if (!VECTOR_PUSH(program->context, program->words, *words)) return false;
    return context_ok(program->context);
}

#define ADD_WORDS(program, ...) add_words(program, (const char *const[]){__VA_ARGS__, NULL})

bool program_run(Program *program, Launch launch, Finished *finished) {
    size_t count = program->words.count;
    if (add_words(program, launch.words) && VECTOR_PUSH(program->context, program->words, NULL)) {
        launch.words = program->words.at;
        if (!process_run(program->context, &program->launcher, &launch, finished) &&
            program->package && program->context->status == ZM_SYSTEM)
            context_add_detail(program->context, "; on Debian, install %s", program->package);
    }
    program->words.count = count;
    return context_ok(program->context);
}

bool program_from_command(Program *program, const char *const *words) {
    if (!*words) return context_fail(program->context, ZM_INVALID, "the command is empty");
    return make_folder(program) && add_words(program, words);
}

/* ---- Building ---- */

/* A copy of the scratch text that lasts as long as the program. */
static char *keep_scratch(Building *building) {
    size_t length = building->scratch.count;
    building->scratch.count = 0;
    if (!context_ok(building->context)) return NULL;
    return arena_copy(building->context, &building->program->arena, building->scratch.at, length);
}

static char *joined(Building *building, const char *first, const char *second) {
    text_add(building->context, &building->scratch, "%s%s", first, second);
    return keep_scratch(building);
}

static const char *save_support(Building *building, const char *name) {
    const char *path = joined(building, "src/judge/support/", name);
    if (!path) return NULL;
    const char *text = embedded_text(path);
    program_save(building->program, name, text, strlen(text), &building->scratch);
    return keep_scratch(building);
}

static bool add_cpp_source(Building *building);

/* `${CC:cc}` stands for the words of that variable, such as "ccache gcc", or else for `cc`. */
static void add_tool(Building *building, char *word) {
    const char *value = getenv(strsep(&word, ":}"));
    char *words = joined(building,
                         value && value[strspn(value, " ")] ? value
                         : word                             ? strsep(&word, "}")
                                                            : "",
                         ""),
         *rest;
    for (char *own = words ? strtok_r(words, " ", &rest) : NULL; own;
         own = strtok_r(NULL, " ", &rest))
        ADD_WORDS(building->program, own);
}

static bool has_classes_of(const Building *building, const char *language) {
    const char *own = toolchain_value(&building->toolchain, "classes", 0);
    return own && strcmp(own, language) == 0;
}

/* Adds the words of a command in the table. */
static bool add_command(Building *building, const char *key) {
    Program *program = building->program;
    const char *const pairs[] = {
        "{source}",      building->source, "{folder}",
        program->folder, "{program}",      joined(building, program->folder, "/program"),
        "{owner}",       building->owner,  NULL};
    char *words = joined(building, toolchain_value(&building->toolchain, key, 0), ""), *rest;
    for (char *word = words ? strtok_r(words, " ", &rest) : NULL;
         word && context_ok(building->context); word = strtok_r(NULL, " ", &rest)) {
        if (strncmp(word, "${", 2) == 0)
            add_tool(building, word + 2);
        else if (strcmp(word, "{source}") == 0 && has_classes_of(building, "c++"))
            add_cpp_source(building);
        else if (add_filled(building->context, word, pairs, &building->scratch))
            ADD_WORDS(program, keep_scratch(building));
    }
    return context_ok(building->context);
}

/* Runs the words that have been gathered, and clears them. */
static bool run_tool(Building *building) {
    Launch launch = {NULL, "/dev/null", BUILD_SECONDS, .output_limit = SOURCE_LIMIT};
    Finished *finished = &building->finished;
    if (!context_ok(building->context) || !program_run(building->program, launch, finished))
        return false;
    building->program->words.count = 0;
    if (finished_well(finished)) return true;
    Text *errors = &finished->errors;
    if (!errors->count && text_add(building->context, errors, "the compiler "))
        finished_write(building->context, finished, errors);
    while (errors->count && errors->at[errors->count - 1] == '\n') errors->at[--errors->count] = 0;
    return context_fail(building->context, ZM_INVALID, "%s does not compile:\n%s", building->path,
                        text_string(errors));
}

static bool take_method(Building *building, const Methods *methods, size_t *count) {
    Program *program = building->program;
    program->method = methods_choose(building->context, methods, building->layout, building->path,
                                     &program->takes_sizes);
    *count = argument_count(building->layout, program->takes_sizes);
    return program->method != NULL;
}

/* Adds the words that compile the class into a driver which calls its method. */
static bool add_cpp_driver(Building *building, const Methods *methods) {
    Context *context = building->context;
    size_t count;
    if (!take_method(building, methods, &count)) return false;
    text_add(context, &building->scratch, "-DZERMELO_CALL=%s(", building->program->method);
    for (size_t i = 0; i < count; i++)
        text_add(context, &building->scratch, "%sarguments[%zu]", i ? "," : "", i);
    text_add(context, &building->scratch, ")");
    const char *call = keep_scratch(building);
    const char *prelude = save_support(building, "prelude.hpp");
    const char *driver = save_support(building, "driver.cpp");
    return ADD_WORDS(building->program, call, "-include", prelude, "-include", building->path,
                     driver);
}

/* At the start of a line, and so not in the comment that LeetCode puts above a solution. */
static bool defines_type(const char *source, const char *name) {
    for (const char *at = source; (at = strstr(at, name)); at++)
        for (int i = 0; i < 2; i++) {
            const char *word = i ? "class " : "struct ", *start = at - strlen(word);
            if ((size_t)(at - source) >= strlen(word) && strncmp(start, word, strlen(word)) == 0 &&
                (start == source || start[-1] == '\n'))
                return true;
        }
    return false;
}

static bool add_cpp_source(Building *building) {
    Context *context = building->context;
    Text source = {0};
    Methods methods = {0};
    bool is_class =
        building->layout && file_read(context, building->path, SOURCE_LIMIT, &source) &&
        methods_of_cpp(context, &building->program->arena, text_string(&source), &methods);
    for (int i = 0; is_class && i < 2; i++)
        if (defines_type(text_string(&source), i ? "TreeNode" : "ListNode"))
            ADD_WORDS(building->program, i ? "-DZERMELO_OWN_TreeNode" : "-DZERMELO_OWN_ListNode");
    if (is_class)
        add_cpp_driver(building, &methods);
    else
        ADD_WORDS(building->program, building->path);
    MEMORY_FREE(context, source.at, methods.at);
    return context_ok(context);
}

/* The driver's report is the interpreter's own path and flags, then "program", or a class's imports
 * and methods. */
static bool build_python(Building *building) {
    Program *program = building->program;
    const char *driver = save_support(building, "driver.py");
    if (!add_command(building, "run")) return false;
    const char *tool = program->words.at[0];
    if (!ADD_WORDS(program, driver, "inspect", building->path) || !run_tool(building)) return false;
    char *report = joined(building, text_string(&building->finished.output), "");
    if (!report) return false;
    const char *interpreter = strsep(&report, "\n"), *flags = strsep(&report, "\n");
    const char *kind = strsep(&report, "\n");
    if (!kind || !*interpreter)
        return context_fail(building->context, ZM_SYSTEM, "%s is not Python 3", tool);
    if (!building->layout || strcmp(kind, "program") == 0)
        return ADD_WORDS(program, interpreter, flags, building->path);
    Methods methods = {0};
    size_t count;
    if (methods_of_report(building->context, report, &methods) &&
        take_method(building, &methods, &count))
        ADD_WORDS(program, interpreter, flags, driver, "call", building->path, program->method,
                  kind);
    memory_free(building->context, methods.at);
    return context_ok(building->context);
}

static bool copy_source(Building *building, const char *name) {
    Program *program = building->program;
    Text source = {0};
    Pasted pasted;
    if (file_read(building->context, building->path, SOURCE_LIMIT, &source) &&
        pasted_prepare(building->context, &program->arena, &building->toolchain, building->path,
                       building->layout, &source, &pasted) &&
        program_save(program, name, source.at, source.count, &building->scratch)) {
        building->source = keep_scratch(building);
        building->owner = pasted.owner;
        program->method = pasted.method;
        program->takes_sizes = pasted.takes_sizes;
    }
    memory_free(building->context, source.at);
    return context_ok(building->context);
}

static bool build(Building *building) {
    Program *program = building->program;
    const Toolchain *toolchain = &building->toolchain;
    const char *path = building->source = building->path;
    if (!toolchain_find(building->context, &program->arena, path, &building->toolchain,
                        &building->scratch))
        return false;
    const char *endings = keep_scratch(building);
    const char *copy = toolchain_value(toolchain, "copy", 0),
               *tests = toolchain_value(toolchain, "tests", 0);
    if (program->is_sanitized && !toolchain_value(toolchain, "sanitize", 0)) return true;
    if (!toolchain->name && access(path, X_OK) != 0)
        return context_fail(building->context, ZM_INVALID,
                            "%s is not executable, and has none of the endings%s; for another "
                            "language, give the command that runs it after `--`",
                            path, endings);
    if (!toolchain->name)
        return ADD_WORDS(program, joined(building, strchr(path, '/') ? "" : "./", path));
    program->package = toolchain_value(toolchain, "package", 0);
    program->usual_tests = tests ? strtoul(tests, NULL, 10) : 0;
    if (has_classes_of(building, "python")) return build_python(building);
    if (copy && !copy_source(building, copy)) return false;
    return (!toolchain_value(toolchain, "build", 0) ||
            (add_command(building, "build") &&
             (!program->is_sanitized || add_command(building, "sanitize")) &&
             run_tool(building))) &&
           add_command(building, "run");
}

bool program_from_file(Program *program, const char *path, const Layout *layout) {
    Context *context = program->context;
    struct stat status;
    if (stat(path, &status) != 0)
        return context_fail(context, ZM_SYSTEM, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return context_fail(context, ZM_INVALID, "%s is not a file", path);
    context->activity = "compiling";
    Building building = {program, context, .layout = layout, .owner = "Main"};
    building.path = joined(&building, *path == '-' || *path == '@' ? "./" : "", path);
    if (building.path && make_folder(program)) build(&building);
    memory_free(context, building.scratch.at);
    finished_free(context, &building.finished);
    return context_ok(context);
}
