#include "play_menu.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SINGLE_MOVES = 12, LINE_WIDTH = 80 };

static bool add_run(void *user, const char *first, uint64_t count) {
    Menu *menu = user;
    bool fits = menu->run_count < MENU_RUN_LIMIT && count <= UINT64_MAX - menu->move_count;
    char *copy = fits ? strdup(first) : NULL;
    if (!copy) return menu->is_complete = false;
    menu->runs[menu->run_count].first = copy;
    menu->runs[menu->run_count++].count = count;
    menu->move_count += count;
    return true;
}

void menu_clear(Menu *menu) {
    for (size_t i = 0; i < menu->run_count; i++) free(menu->runs[i].first);
    *menu = (Menu){.is_complete = true};
}

zm_status menu_fill(Menu *menu, const zm_position *position) {
    menu_clear(menu);
    bool tried_all = true;
    zm_status status = zm_position_runs(position, add_run, menu, &tried_all);
    menu->is_complete = menu->is_complete && tried_all;
    return status;
}

/* The moves of a run at offsets `from` to `to`, as take(3) or take(3..9). */
static char *run_text(const char *first, uint64_t from, uint64_t to) {
    if (to == 0) return strdup(first);
    const char *argument = first + strlen(first);
    while (argument[-1] != '(' && argument[-1] != ',') argument--;
    uint64_t start = (uint64_t)strtoll(argument, NULL, 10);
    char end[32] = "", *text = NULL;
    if (to > from) snprintf(end, sizeof end, "..%" PRId64, (int64_t)(start + to));
    int length = asprintf(&text, "%.*s%" PRId64 "%s)", (int)(argument - first), first,
                          (int64_t)(start + from), end);
    return length < 0 ? NULL : text;
}

char *menu_move(const Menu *menu, uint64_t number) {
    size_t run = 0;
    for (; number > menu->runs[run].count; run++) number -= menu->runs[run].count;
    return run_text(menu->runs[run].first, number - 1, number - 1);
}

/* Takes over `text`. */
static void print_entry(uint64_t number, uint64_t count, char *text, size_t *column) {
    char label[48];
    if (count == 1)
        snprintf(label, sizeof label, "[%" PRIu64 "]", number);
    else
        snprintf(label, sizeof label, "[%" PRIu64 "..%" PRIu64 "]", number, number + count - 1);
    size_t width = 3 + strlen(label) + (text ? strlen(text) : 0);
    if (*column && *column + width > LINE_WIDTH) {
        putchar('\n');
        *column = 0;
    }
    printf("  %s %s", label, text ? text : "");
    *column += width;
    free(text);
}

void menu_print(const Menu *menu) {
    size_t column = 0;
    if (menu->move_count <= MOST_SINGLE_MOVES) {
        for (uint64_t number = 1; number <= menu->move_count; number++)
            print_entry(number, 1, menu_move(menu, number), &column);
    } else {
        uint64_t number = 1;
        for (size_t i = 0; i < menu->run_count; number += menu->runs[i++].count)
            print_entry(number, menu->runs[i].count,
                        run_text(menu->runs[i].first, 0, menu->runs[i].count - 1), &column);
    }
    if (column) putchar('\n');
    if (!menu->is_complete)
        puts("  (too many to try each: there may be more, and a long range may have gaps)");
}
