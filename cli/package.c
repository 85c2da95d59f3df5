#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "examining.h"

enum { USUAL_COUNT = 20, MOST_TESTS = 10000 };

static bool is_occupied(const char *folder) {
    DIR *listing = opendir(folder);
    size_t entries = 0;
    while (listing && readdir(listing)) entries++;
    if (listing) closedir(listing);
    return entries > 2;
}

static int write_package(const Call *call, const char *folder, const zm_package *package) {
    int code = EXIT_ANSWERED;
    for (size_t i = 0; i < package->file_count && code == EXIT_ANSWERED; i++) {
        const zm_package_file *file = &package->files[i];
        char path[PATH_MAX];
        Output output;
        if (snprintf(path, sizeof path, "%s/%s", folder, file->path) >= PATH_MAX)
            return usage_error(call, "the name of the folder is too long");
        char *slash = strrchr(path, '/');
        *slash = '\0';
        bool has_folder = make_folders(path);
        *slash = '/';
        if (interrupted() || !has_folder || !output_open(&output, path)) return EXIT_USAGE;
        code = output_close(call, &output,
                            output_write(&output, file->bytes, file->length) ? ZM_OK : ZM_SYSTEM);
    }
    return code;
}

static int describe(const Call *call, const char *folder, const zm_package *package) {
    if (package->unproved) notice_unproved();
    if (!call->json) {
        printf("Wrote a Kattis package (legacy format) with %zu tests to %s\n", package->test_count,
               folder);
        print_lines("    ", package->report, strlen(package->report));
        puts("    The statement is yours to write: problem_statement/problem.en.tex");
        return EXIT_ANSWERED;
    }
    json_t *files = json_array();
    for (size_t i = 0; i < package->file_count; i++)
        json_array_append_new(files, json_string(package->files[i].path));
    return print_json(json_pack("{sssIsoso}", "format", "legacy", "tests",
                                (json_int_t)package->test_count, "files", files, "report",
                                json_text(package->report, strlen(package->report))));
}

static int run_package(Call *call) {
    Examining examining;
    int64_t count = USUAL_COUNT;
    const char *folder = option_text(call, "output");
    if (!read_check_options(call, &examining) ||
        !option_integer(call, "count", 3, MOST_TESTS, &count))
        return EXIT_USAGE;
    int code = open_game(call);
    if (code != EXIT_ANSWERED) return code;
    if (!folder || !*folder) return usage_error(call, "name a folder with -o FOLDER");
    if (is_occupied(folder) && !option_text(call, "force")) {
        notice("%s is not empty; --force overwrites its files, the statement too", folder);
        return EXIT_USAGE;
    }
    const char **solutions =
        calloc(call->operand_count + call->setting_count + 1, sizeof *solutions);
    if (!solutions) return print_json(NULL);
    size_t given = 0;
    for (; given < call->operand_count; given++) solutions[given] = call->operands[given];
    for (size_t i = 0; (solutions[given + i] = option_nth(call, "kill", i));) i++;
    zm_package *package;
    code = report(call, zm_make_package(call->game, (size_t)count, solutions, &examining.options,
                                        &examining.extras, &package));
    if (code == EXIT_ANSWERED) code = write_package(call, folder, package);
    if (code == EXIT_ANSWERED) code = describe(call, folder, package);
    zm_package_free(package);
    free((void *)solutions);
    return code;
}

static const Option options[] = {
    {"output", "FOLDER", "where to write the package", 'o'},
    {"count", "N", "how many tests, besides those that defeat (default 20)", 0},
    {"kill", "SOLUTION", "the same as giving it as an operand; repeatable", 0},
    {"force", NULL, "write into a folder that is not empty", 0},
    EXAMINING_OPTIONS,
    {0}};

const Command package_command = {
    .name = "package",
    .summary = "Write a whole problem for Kattis or Polygon",
    .usage = "GAME -o FOLDER [SOLUTION...]",
    .details = "Writes the legacy version of the Kattis package format: a statement to fill in,\n"
               "tests, a strict validator, a checker if any best move is right, and a solution.\n"
               "Each SOLUTION is tested as by `zermelo check`, with your rights, and defeats.md\n"
               "says which test defeats which.",
    .example = "zermelo package king -o king wrong.cpp right.py",
    .options = options,
    .has_json = true,
    .run = run_package,
};
