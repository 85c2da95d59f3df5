#include "command.h"

static int run_emit(Call *call) {
    int code = open_game(call);
    if (code != EXIT_ANSWERED) return code;
    Output output;
    if (!no_more_operands(call) || !output_open(&output, option_text(call, "output")))
        return EXIT_USAGE;
    return output_close(call, &output, zm_emit(call->game, output_write, &output));
}

static const Option options[] = {
    {"output", "FILE", "write to this file, not to standard output", 'o'},
    {0},
};

const Command emit_command = {
    .name = "emit",
    .summary = "Write a C program that answers the judge input",
    .usage = "GAME",
    .details = "The program is one file under 64 KiB, needs only the C library, and also compiles\n"
               "as C++. It uses the proved formula if there is one, and else solves the game by\n"
               "search; --explain says which. The rules need a judge block.",
    .example = "zermelo emit king -o submission.c",
    .options = options,
    .run = run_emit,
};
