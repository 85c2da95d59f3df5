#include <string.h>

#include "command.h"

static int longest_name(void) {
    size_t longest = 0;
    for (size_t i = 0; zm_bundled_name(i); i++)
        if (strlen(zm_bundled_name(i)) > longest) longest = strlen(zm_bundled_name(i));
    return (int)longest;
}

static int run_list(Call *call) {
    if (!no_more_operands(call)) return EXIT_USAGE;
    json_t *games = json_array();
    int width = longest_name(), code = EXIT_ANSWERED;
    const char *name;
    for (size_t i = 0; code == EXIT_ANSWERED && (name = zm_bundled_name(i)); i++) {
        const char *rules = zm_bundled_rules(i);
        zm_game *game = NULL;
        code = report(call, zm_game_parse(call->context, name, rules, strlen(rules), &game));
        const char *title = game ? zm_game_title(game) : NULL;
        if (title && !call->json) printf("%-*s  %s\n", width, name, title);
        if (json_array_append_new(games, json_pack("{ssss}", "name", name, "title", title)) != 0) {
            json_decref(games);
            games = NULL;
        }
        zm_game_free(game);
    }
    if (call->json && code == EXIT_ANSWERED) return print_json(json_pack("{so}", "games", games));
    json_decref(games);
    return code;
}

const Command list_command = {
    .name = "list",
    .summary = "Name the bundled games",
    .usage = "",
    .example = "zermelo list",
    .has_json = true,
    .run = run_list,
};
