#include "judge/generate/arrange.h"

#include <stdlib.h>

#include "base/random.h"

enum { TRIES_FOR_A_ROW = 200 };

typedef struct {
    int64_t value;
    size_t place;
} Placed;

static int compare_placed(const void *left, const void *right) {
    const Placed *a = left, *b = right;
    if (a->value != b->value) return a->value < b->value ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

/* Pushes repeats upwards, then back down from the top of the range. */
static void spread(Placed *sorted, size_t count, int64_t high) {
    for (size_t i = 1; i < count; i++)
        if (sorted[i].value <= sorted[i - 1].value)
            sorted[i].value = sorted[i - 1].value + (sorted[i - 1].value < high);
    for (size_t i = count - 1; i > 0; i--)
        if (sorted[i - 1].value >= sorted[i].value) sorted[i - 1].value = sorted[i].value - 1;
}

bool arrange_choices(Context *context, const ReadItem *item, Interval range, Choice *choices,
                     size_t count) {
    Placed *sorted = memory_new(context, count, sizeof *sorted);
    if (!sorted) return false;
    for (size_t i = 0; i < count; i++) sorted[i] = (Placed){choices[i].drawn, i};
    qsort(sorted, count, sizeof *sorted, compare_placed);
    if (item->is_distinct) spread(sorted, count, range.high);
    for (size_t i = 0; i < count; i++) {
        Choice *choice = &choices[item->is_sorted ? i : sorted[i].place];
        choice->value = sorted[i].value;
        choice->range = range;
    }
    memory_free(context, sorted);
    return true;
}

/* Redraws the last integers of a row: more of them, from more of the range, at each try. */
static void disturb(const Bounds *bounds, Interval range, List *row, int attempt, Random *random) {
    uint64_t last = (uint64_t)range.high - (uint64_t)range.low;
    if (attempt < 60 && last > UINT64_C(1) << attempt) last = UINT64_C(1) << attempt;
    for (size_t i = 0; i < list_count(row) && i <= (size_t)attempt; i++) {
        Value *element = &row->at[row->count - 1 - i];
        if (row->depth > 1) {
            disturb(bounds, range, element->list, attempt, random);
            continue;
        }
        int64_t chosen = random_between(random, range.low, (int64_t)((uint64_t)range.low + last));
        element->number = bounds->has_members ? bounds->members->at[chosen].number : chosen;
    }
}

bool arrange_rows(Context *context, const Bounds *bounds, Interval range, int depth, List *rows) {
    WordSet seen = {0};
    Words flat = {0};
    Random random = {0};
    size_t row = 0, number;
    for (int attempt = 0; row < list_count(rows) && attempt < TRIES_FOR_A_ROW;) {
        flat.count = 0;
        if (!value_flatten(context, rows->at[row], depth - 1, &flat) ||
            !word_set_add(context, &seen, words_span(&flat), &number) ||
            !context_tick(context, 100 + (int64_t)flat.count))
            break;
        if (number == row) {
            row++;
            attempt = 0;
        } else {
            disturb(bounds, range, rows->at[row].list, attempt++, &random);
        }
    }
    word_set_free(context, &seen);
    memory_free(context, flat.at);
    return row == list_count(rows);
}

/* One step of a shuffle that grows: any order of 0..i comes from exactly one set of distances. */
static void insert_back(size_t *order, size_t i, int64_t distance) {
    order[i] = order[i - (size_t)distance];
    order[i - (size_t)distance] = i;
}

bool arrange_tree(Context *context, const TreeEdge *edges, size_t count, int64_t lowest,
                  List **list) {
    size_t *labels = memory_new(context, 2 * count + 1, sizeof *labels);
    if (!labels) return false;
    size_t *order = labels + count + 1;
    for (size_t i = 0; i < count; i++) {
        insert_back(labels, i + 1, edges[i].label_swap);
        insert_back(order, i, edges[i].order_swap);
    }
    for (size_t i = 0; i < count && context_ok(context); i++) {
        const TreeEdge *edge = &edges[order[i]];
        const size_t ends[] = {labels[edge->parent], labels[order[i] + 1]};
        Value pair = {.list = NULL};
        for (int64_t end = 0; end < 2; end++)
            list_push(context, &pair.list, 1,
                      (Value){.number = lowest + (int64_t)ends[end ^ edge->is_flipped]});
        list_push(context, list, 2, pair);
    }
    memory_free(context, labels);
    return context_ok(context);
}

/* Undoes the steps of insert_back, the last first. `places` is the inverse of `order`. */
static int64_t take_back(size_t *order, size_t *places, size_t i) {
    size_t place = places[i];
    places[order[place] = order[i]] = place;
    return (int64_t)(i - place);
}

typedef struct {
    size_t degree, edges; /* the exclusive-or of the numbers of those that are left */
    size_t rank;          /* parents come before their children */
} Vertex;

bool describe_tree(Context *context, const int64_t *pairs, size_t count, TreeEdge *edges) {
    size_t given = pairs ? (size_t)*pairs : 0;
    int64_t lowest = INT64_MAX;
    for (size_t i = 0; i < given; i++) {
        if (pairs[1 + 3 * i] != 2) given = 0;
        if (given) lowest = lesser(lowest, lesser(pairs[2 + 3 * i], pairs[3 + 3 * i]));
    }
    Vertex *vertices = memory_new(context, count + 1, sizeof *vertices);
    size_t *labels = memory_new(context, 4 * (count + 1), sizeof *labels), peeled = 0;
    if (!vertices || !labels) return MEMORY_FREE(context, vertices, labels), false;
    size_t *label_places = labels + count + 1, *order = label_places + count + 1,
           *order_places = order + count + 1;
    size_t(*ends)[2] = memory_new(context, count + 1, sizeof *ends);
    for (size_t i = 0; ends && i < 2 * count; i++) {
        uint64_t end = i / 2 < given ? (uint64_t)pairs[2 + 3 * (i / 2) + i % 2] - (uint64_t)lowest
                                     : i / 2 + i % 2;
        Vertex *own = &vertices[ends[i / 2][i % 2] = end <= count ? end : count];
        own->degree++, own->edges ^= i / 2;
    }
    for (size_t start = count; ends && start > 0; start--) {
        for (size_t leaf = start; leaf && vertices[leaf].degree == 1;) {
            size_t edge = vertices[leaf].edges, rank = count - peeled++;
            bool is_flipped = ends[edge][0] == leaf;
            size_t parent = ends[edge][is_flipped];
            vertices[leaf] = (Vertex){.rank = rank};
            labels[rank] = leaf, label_places[leaf] = rank;
            order[edge] = rank - 1, order_places[rank - 1] = edge;
            edges[rank - 1] = (TreeEdge){(int64_t)parent, .is_flipped = is_flipped};
            vertices[parent].degree--, vertices[parent].edges ^= edge;
            leaf = parent;
        }
    }
    for (size_t i = count; i-- > 0;) {
        if (peeled < count) {
            edges[i] = (TreeEdge){.parent = (int64_t)i};
            continue;
        }
        edges[i].parent = (int64_t)vertices[edges[i].parent].rank;
        edges[i].label_swap = take_back(labels, label_places, i + 1);
        edges[i].order_swap = take_back(order, order_places, i);
    }
    MEMORY_FREE(context, vertices, labels, ends);
    return context_ok(context);
}
