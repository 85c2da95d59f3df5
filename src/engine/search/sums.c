/* The graph of whole sums. Each component gets a number, and its moves are worked out once; the
 * key of a sum is the turn and the sorted numbers. A component in which neither player can move
 * never changes and offers nothing, so it is left out. */
#include <stdlib.h>

#include "engine/search/graph.h"
#include "engine/search/memo.h"

enum { WORK_PER_MOVE = 40, WORK_PER_COMPONENT = 400 };

typedef enum { UNTESTED, ALIVE, DEAD } Life;

/* A run of Sums.options: for each move, how many parts it leaves and then their numbers. */
typedef struct {
    bool is_known;
    size_t start, end;
} Options;

typedef struct {
    size_t key; /* in Sums.keys */
    Life life;
    Options options[2]; /* for each turn */
} Component;

typedef struct {
    Graph graph, *single;
    Context *context;
    Memo numbers;
    Keys keys, one_key, sum_key;
    VECTOR(Component) components;
    Words options, before, after;
} Sums;

static const uint64_t *with_turn(Sums *self, const uint64_t *key, int turn) {
    self->one_key.count = 0;
    if (!keys_add(self->context, &self->one_key, key)) return NULL;
    self->one_key.at[1] = (key[1] & ~UINT64_C(1)) | (uint64_t)turn;
    return self->one_key.at;
}

static bool add_number(Sums *self, const uint64_t *key, Words *numbers) {
    key = with_turn(self, key, 0);
    int64_t *number = key ? memo_place(self->context, &self->numbers, key) : NULL;
    if (!number) return false;
    if (*number == MEMO_UNKNOWN) {
        Component component = {.key = self->keys.count};
        if (!context_tick(self->context, WORK_PER_COMPONENT) ||
            !keys_add(self->context, &self->keys, key) ||
            !VECTOR_PUSH(self->context, self->components, component))
            return false;
        *number = (int64_t)self->components.count - 1;
    }
    return VECTOR_PUSH(self->context, *numbers, *number);
}

static bool expand_single(Sums *self, int64_t number, int turn, SuccessorVisitor *visit,
                          Leaf *leaf) {
    const uint64_t *key = with_turn(self, self->keys.at + self->components.at[number].key, turn);
    return key && self->single->expand(self->single, key, visit, self, leaf) &&
           context_ok(self->context);
}

static bool stop_at_once(void *user, const Successor *successor) {
    (void)user, (void)successor;
    return false;
}

/* An error keeps the component alive: it counts only if the search comes to that turn. */
static bool test_life(Sums *self, int64_t number) {
    Leaf leaf = {.is_leaf = true};
    for (int turn = 0; leaf.is_leaf && turn <= self->graph.job->rules->is_partisan; turn++) {
        if (expand_single(self, number, turn, stop_at_once, &leaf)) continue;
        if (self->context->status != ZM_INVALID || !context_recover(self->context)) return false;
        leaf.is_leaf = false;
    }
    self->components.at[number].life = leaf.is_leaf ? DEAD : ALIVE;
    return true;
}

static bool add_living(Sums *self, Span numbers, Words *living) {
    for (size_t i = 0; i < numbers.count; i++) {
        const Component *component = &self->components.at[numbers.at[i]];
        if (component->life == UNTESTED && !test_life(self, numbers.at[i])) return false;
        if (component->life == ALIVE && !VECTOR_PUSH(self->context, *living, numbers.at[i]))
            return false;
    }
    return true;
}

static bool note_option(void *user, const Successor *successor) {
    Sums *self = user;
    size_t start = self->options.count;
    if (!VECTOR_PUSH(self->context, self->options, 0)) return false;
    for (const uint64_t *key = successor->keys; key < successor->end; key = key_end(key))
        if (!add_number(self, key, &self->options)) return false;
    self->options.at[start] = (int64_t)(self->options.count - start - 1);
    return context_tick(self->context, WORK_PER_MOVE);
}

static bool find_options(Sums *self, int64_t number, int turn, Options *options) {
    *options = self->components.at[number].options[turn];
    if (options->is_known) return true;
    size_t start = self->options.count;
    Leaf leaf;
    if (!expand_single(self, number, turn, note_option, &leaf)) {
        self->options.count = start;
        return false;
    }
    *options = (Options){true, start, self->options.count};
    self->components.at[number].options[turn] = *options;
    return true;
}

static int compare_numbers(const void *a, const void *b) {
    int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

static void sort_numbers(int64_t *at, size_t count) {
    if (count > 32) qsort(at, count, sizeof *at, compare_numbers);
    for (size_t i = 1; i < count; i++) {
        int64_t number = at[i];
        size_t place = i;
        for (; place > 0 && at[place - 1] > number; place--) at[place] = at[place - 1];
        at[place] = number;
    }
}

/* Replaces `key` by that of `self->after`. */
static bool pack_sum(Sums *self, int turn, Keys *key) {
    if (!VECTOR_RESERVE(self->context, *key, self->after.count + 2 * KEY_ROOM)) return false;
    sort_numbers(self->after.at, self->after.count);
    KeyWriter writer = key_start(key->at, self->graph.job->rules->is_partisan ? turn : 0);
    put_numbers(&writer, self->after.at, (int64_t)self->after.count);
    key->count = (size_t)(key_finish(&writer) - key->at);
    return true;
}

/* Puts in `self->sum_key` the sum with `parts` for the component at `index`. */
static bool replace_component(Sums *self, size_t index, Span parts, int turn) {
    self->after.count = 0;
    if (!words_add(self->context, &self->after, words_span(&self->before))) return false;
    self->after.at[index] = self->after.at[--self->after.count];
    return context_tick(self->context, WORK_PER_MOVE + 4 * (int64_t)self->after.count) &&
           add_living(self, parts, &self->after) && pack_sum(self, turn, &self->sum_key);
}

static bool expand(Graph *graph, const uint64_t *key, SuccessorVisitor *visit, void *user,
                   Leaf *leaf) {
    Sums *self = (Sums *)graph;
    int turn = key_turn(key);
    KeyReader reader = key_open(key);
    size_t count = (size_t)get_count(&reader);
    if (!VECTOR_RESERVE(self->context, self->before, count)) return false;
    get_numbers(&reader, self->before.at, (int64_t)count);
    self->before.count = count;
    *leaf = (Leaf){true, graph->job->rules->stuck};
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && self->before.at[i] == self->before.at[i - 1]) continue;
        Options options;
        if (!find_options(self, self->before.at[i], turn, &options)) return false;
        for (size_t at = options.start; at < options.end;) {
            Span parts = {self->options.at + at + 1, (size_t)self->options.at[at]};
            at += 1 + parts.count;
            leaf->is_leaf = false;
            if (!replace_component(self, i, parts, 1 - turn)) return false;
            Successor successor = {.keys = self->sum_key.at, .end = key_end(self->sum_key.at)};
            if (!visit(user, &successor)) return context_ok(self->context);
        }
    }
    return true;
}

bool sum_graph_key(Graph *sums, Span position, Keys *key) {
    Sums *self = (Sums *)sums;
    const int64_t *component = position_state(position);
    self->before.count = self->after.count = 0;
    for (size_t i = 0; i < position_component_count(position); i++) {
        key->count = 0;
        if (!key_pack(self->context, sums->job->rules, &component, 0, key) ||
            !add_number(self, key->at, &self->before))
            return false;
    }
    return add_living(self, words_span(&self->before), &self->after) &&
           pack_sum(self, position_turn(position), key);
}

static void free_graph(Graph *graph) {
    Sums *self = (Sums *)graph;
    void *blocks[] = {self->keys.at,    self->one_key.at, self->sum_key.at, self->components.at,
                      self->options.at, self->before.at,  self->after.at};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) memory_free(self->context, blocks[i]);
    memo_free(self->context, &self->numbers);
    memory_free(self->context, self);
}

Graph *sum_graph(Graph *components) {
    Sums *self = memory_new(components->job->context, 1, sizeof *self);
    if (!self) return NULL;
    self->graph = (Graph){components->job, expand, free_graph};
    self->single = components;
    self->context = components->job->context;
    return &self->graph;
}
