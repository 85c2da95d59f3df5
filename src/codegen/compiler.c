#include "codegen/compiler.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <xxhash.h>

#include "os/process.h"

enum { MOST_USER_WORDS = 32, MOST_OUTPUT = 1 << 20 };

static bool is_program(const char *path, struct stat *file) {
    return stat(path, file) == 0 && S_ISREG(file->st_mode) && access(path, X_OK) == 0;
}

static bool find_program(const char *name, char *path, struct stat *file) {
    if (strchr(name, '/'))
        return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX && is_program(path, file);
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/usr/bin:/bin"; *at; at += *at == ':') {
        int length = (int)strcspn(at, ":");
        if (length && snprintf(path, PATH_MAX, "%.*s/%s", length, at, name) < PATH_MAX &&
            is_program(path, file))
            return true;
        at += length;
    }
    return false;
}

static void add_words(Compiler *compiler, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) compiler->words[compiler->word_count++] = words[i];
}

/* The flags name the processor's features, so the identity covers them. CMakeLists.txt says why
 * null pointer checks are kept. */
static void add_flags(const Context *context, Compiler *compiler) {
    static const char *const flags[] = {"-O2",     "-w",    "-pipe",
                                        "-shared", "-fPIC", "-fno-delete-null-pointer-checks"};
    static const char *const avx2_flags[] = {"-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"};
    add_words(compiler, flags, COUNT_OF(flags));
    if (context->isa >= ISA_AVX2) add_words(compiler, avx2_flags, COUNT_OF(avx2_flags));
}

bool compiler_find(const Context *context, Compiler *compiler) {
    const char *setting = getenv("CC");
    char *rest = NULL;
    compiler->word_count = 0;
    if (snprintf(compiler->setting, PATH_MAX, "%s", setting ? setting : "") >= PATH_MAX)
        return false;
    for (char *word = strtok_r(compiler->setting, " \t", &rest); word;
         word = strtok_r(NULL, " \t", &rest)) {
        if (compiler->word_count == MOST_USER_WORDS) return false;
        compiler->words[compiler->word_count++] = word;
    }
    if (!compiler->word_count) compiler->words[compiler->word_count++] = "cc";
    add_flags(context, compiler);

    struct stat file;
    struct utsname host;
    if (!find_program(compiler->words[0], compiler->path, &file) || uname(&host) != 0) return false;
    int64_t stamp[] = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
    uint64_t hash = XXH64(stamp, sizeof stamp, 0);
    hash = XXH64(host.machine, strlen(host.machine), hash);
    hash = XXH64(compiler->path, strlen(compiler->path), hash);
    for (size_t i = 0; i < compiler->word_count; i++)
        hash = XXH64(compiler->words[i], strlen(compiler->words[i]), hash);
    compiler->identity = hash;
    return true;
}

bool compiler_run(Context *context, const Compiler *compiler, const char *folder,
                  const char *source_path, const char *object_path) {
    const char *words[MOST_COMPILER_WORDS], *files[] = {"-o", object_path, source_path, NULL};
    memcpy(words, compiler->words, compiler->word_count * sizeof *words);
    memcpy(words + compiler->word_count, files, sizeof files);
    char setting[PATH_MAX + sizeof "TMPDIR="];
    snprintf(setting, sizeof setting, "TMPDIR=%s", folder);
    words[0] = compiler->path;
    Launch launch = {words, "/dev/null", INFINITY, MOST_OUTPUT, .setting = setting};
    Context attempt = context_fork(context, INFINITY);
    attempt.activity = "compiling the rules";
    Finished finished = {0};
    Launcher launcher = {0};
    bool has_succeeded =
        process_run(&attempt, &launcher, &launch, &finished) && finished_well(&finished);
    launcher_free(context, &launcher);
    finished_free(context, &finished);
    if (attempt.status != ZM_SYSTEM) context_join(context, &attempt);
    return has_succeeded;
}
