#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

zm_game *game_from_text(zm_context *context, const char *rules) {
    zm_game *game = NULL;
    if (zm_game_parse(context, "test.game", rules, strlen(rules), &game) != ZM_OK)
        fail_msg("%s\nin these rules:\n%s", zm_message(context), rules);
    return game;
}

size_t split_words(char *line, const char **words, size_t capacity) {
    size_t count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        assert_true(count < capacity);
        words[count++] = word;
    }
    return count;
}

zm_status position_from_line(zm_game *game, const char *line, zm_position **position) {
    const char *words[64];
    char *copy = strdup(line);
    assert_non_null(copy);
    zm_status status = zm_position_new(game, words, split_words(copy, words, 64), position);
    free(copy);
    return status;
}
