/* Input: a rules file. Rules that pass the checker are also played, and run as a judge. */
#include <string.h>

#include "fuzz/fuzzing.h"

static void solve_somewhere(zm_game *game) {
    static const char *const words[] = {"3", "2", "1", "2"};
    zm_position *position = NULL;
    for (size_t count = 0; count <= COUNT_OF(words) && !position; count++)
        zm_position_new(game, words, count, &position);
    zm_solution *solution = NULL;
    if (position) zm_solve(position, ZM_WITH_LINE | ZM_WITH_CHOICE, 10, &solution);
    zm_solution_free(solution);
    zm_position_free(position);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char input[] = "1\n2\n3 1\n";
    zm_context *context = fuzz_begin();
    zm_game *game = NULL;
    if (zm_game_parse(context, "fuzz.game", (const char *)data, size, &game) == ZM_OK) {
        solve_somewhere(game);
        zm_judge(game, input, strlen(input), false, discard_output, NULL);
    }
    zm_game_free(game);
    fuzz_end(context);
    return 0;
}
