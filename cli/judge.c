#include <stdlib.h>

#include "command.h"

static int run_judge(Call *call) {
    int code = open_game(call);
    if (code != EXIT_ANSWERED) return code;
    const char *path = call->operand_count ? take_operand(call, "FILE") : NULL;
    if (!no_more_operands(call)) return EXIT_USAGE;
    size_t length;
    char *input = read_input(path, &length);
    Output output;
    code = EXIT_USAGE;
    if (input && output_open(&output, NULL)) {
        bool checks = !option_text(call, "no-constraints");
        code = output_close(call, &output,
                            zm_judge(call->game, input, length, checks, output_write, &output));
        if (code == EXIT_ANSWERED && zm_judge_is_unproved(call->game)) notice_unproved();
    }
    free(input);
    return code;
}

static const Option options[] = {
    {.name = "no-constraints", .help = "answer input that is outside the problem's constraints"},
    {0}};

const Command judge_command = {
    .name = "judge",
    .summary = "Answer a contest input, as the game's judge block describes it",
    .usage = "GAME [FILE]",
    .details = "Reads FILE, or standard input, and prints exactly the judge's output. Input that\n"
               "is malformed or breaks a constraint prints nothing and gives exit code 2.",
    .example = "zermelo judge stone-game-ii input.txt",
    .options = options,
    .run = run_judge,
};
