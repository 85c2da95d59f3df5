#include "emit/support/numbers.h"

typedef struct {
    long long *at, len, room;
} List;

static void push(List *list, long long number) {
    if (list->len == list->room)
        list->at = (long long *)realloc(list->at, 8 * (size_t)(list->room += list->len + 8));
    list->at[list->len++] = number;
}

static void store(List *global, List list) {
    for (global->len = 0; global->len < list.len;) push(global, list.at[global->len]);
}

static inline long long *item_at(List list, long long i) {
    return list.at + (i >= 0 && i < list.len ? i : fail());
}

static List view(long long *numbers, long long count) {
    List list = {numbers, count, 0};
    return list;
}
