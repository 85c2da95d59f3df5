#include <string.h>
#include <strings.h>

#include "command.h"

static void tell_of_tryout(const zm_submission *made) {
    if (made->agreed)
        notice("the program agrees with the solver on %zu small input%s", made->agreed,
               made->agreed == 1 ? "" : "s");
    if (made->timed)
        notice("on %zu of the largest inputs it takes at most %.2f s and %zu MiB", made->timed,
               made->seconds, (made->memory >> 20) + 1);
    if (*made->warning) notice("warning: %s", made->warning);
}

static int print_as_json(const zm_submission *made, const char *language, bool was_tried) {
    json_t *object = json_pack("{sssssssb}", "source", made->source, "language", language, "method",
                               made->method, "unproved", made->unproved);
    if (was_tried && object &&
        json_object_set_new(object, "check",
                            json_pack("{sIsIsfsIso}", "agreed", (json_int_t)made->agreed, "timed",
                                      (json_int_t)made->timed, "seconds", made->seconds, "memory",
                                      (json_int_t)made->memory, "warning",
                                      json_text(made->warning, strlen(made->warning))))) {
        json_decref(object);
        object = NULL;
    }
    return print_json(object);
}

static int run_emit(Call *call) {
    const char *path = option_text(call, "output"), *ending = path ? strrchr(path, '.') : NULL;
    const char *method = option_text(call, "class");
    int choice = ending && strcasecmp(ending, ".py") == 0 ? 2 : 0;
    if (!option_choice(call, "language", &choice)) return EXIT_USAGE;
    zm_language language = choice == 2 ? ZM_PYTHON : ZM_C;
    int code = open_game(call);
    if (code != EXIT_ANSWERED) return code;
    Output output;
    if (!no_more_operands(call) || !output_open(&output, path)) return EXIT_USAGE;
    bool tries_it = !option_text(call, "no-check");
    zm_submission *made;
    zm_status status = zm_make_submission(call->game, language, method, tries_it, &made);
    if (made && !(call->json && output.file == stdout))
        output_write(&output, made->source, strlen(made->source));
    code = output_close(call, &output, status);
    if (code == EXIT_ANSWERED && made) {
        if (made->unproved) notice_unproved();
        tell_of_tryout(made);
        if (call->json)
            code = print_as_json(made,
                                 language == ZM_PYTHON ? "python"
                                 : method              ? "c++"
                                                       : "c",
                                 tries_it);
    }
    zm_submission_free(made);
    return code;
}

static const Option options[] = {
    {"output", "FILE", "write to this file, not to standard output", 'o'},
    {"language", "c|c++|python", "c unless FILE ends in .py; the C also compiles as C++", 0},
    {"class", "METHOD", "write a LeetCode class Solution with this method", 0},
    {"no-check", NULL, "do not compile, compare and time the program", 0},
    {0},
};

const Command emit_command = {
    .name = "emit",
    .summary = "Write a program that answers the judge input",
    .usage = "GAME",
    .details = "The program is one file under 64 KiB, and needs only its language's own library.\n"
               "Its method is chosen for the limits in the judge block, and its first comment\n"
               "says why it is right. With --unproved it may use a formula that is only checked.\n"
               "\n"
               "If a compiler or Python is there, the program is compared with the solver on\n"
               "small inputs and timed on the largest. A warning says if it would not pass in\n"
               "2 s and 256 MiB.",
    .example = "zermelo emit king -o submission.c\n"
               "zermelo emit stone-game-ii --class stoneGameII --language python",
    .options = options,
    .has_json = true,
    .run = run_emit,
};
