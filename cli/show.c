#include <string.h>

#include "command.h"

static int run_show(Call *call) {
    int code = open_game(call);
    if (code != EXIT_ANSWERED) return code;
    if (!no_more_operands(call)) return EXIT_USAGE;
    const char *rules = zm_game_rules(call->game);
    fputs(rules, stdout);
    if (*rules && rules[strlen(rules) - 1] != '\n') putchar('\n');
    return EXIT_ANSWERED;
}

const Command show_command = {
    .name = "show",
    .summary = "Print the rules of a game",
    .usage = "GAME",
    .details = "A bundled game is a good start for rules of your own.",
    .example = "zermelo show king\n"
               "zermelo show 0.77",
    .run = run_show,
};
