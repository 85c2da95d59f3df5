/* Retrograde analysis: list the positions, then spread results backwards from the ends. What they
 * never reach is a draw. Positions are settled in order of distance, so a win takes that of its
 * first winning move to be settled, and a loss that of its last move. */
#include "engine/search/walks.h"

enum { WORK_PER_MOVE = 50, WORK_PER_POSITION = 150, MOST = INT32_MAX };

typedef struct {
    uint32_t arrivals;   /* how many moves lead here; once they are reversed, where they end */
    uint32_t open_moves; /* not yet known to lose */
    uint32_t distance;
    zm_outcome outcome; /* a draw until it is settled */
} Node;

/* A move, by the node at its other end. */
typedef struct {
    uint32_t node : 31, again : 1;
} Edge;

typedef struct {
    Graph *graph;
    Context *context;
    const Memo *known; /* outcomes that need no search; may be NULL */
    Memo numbers;
    Keys keys; /* in the order of the nodes */
    VECTOR(Node) nodes;
    VECTOR(Edge) edges; /* in the order of their sources, and then reversed, of their targets */
    VECTOR(uint32_t) settled;
    uint32_t current;
} Analysis;

static bool find_node(Analysis *self, const uint64_t *key, size_t *node) {
    int64_t *number = memo_place(self->context, &self->numbers, key);
    if (!number) return false;
    if (*number == MEMO_UNKNOWN) {
        *number = (int64_t)self->nodes.count;
        if (!keys_add(self->context, &self->keys, key) ||
            !VECTOR_PUSH(self->context, self->nodes, (Node){.outcome = ZM_DRAW}))
            return false;
    }
    *node = (size_t)*number;
    return true;
}

static bool add_edge(void *user, const Successor *successor) {
    Analysis *self = user;
    size_t target = 0;
    if (self->edges.count >= MOST)
        return context_fail(self->context, ZM_LIMIT,
                            "play can cycle, and there are more than %d moves to analyse", MOST);
    if (!find_node(self, successor->keys, &target)) return false;
    if (!VECTOR_PUSH(self->context, self->edges, (Edge){target & MOST, successor->again}))
        return false;
    self->nodes.at[target].arrivals++;
    self->nodes.at[self->current].open_moves++;
    return context_tick(self->context, WORK_PER_MOVE);
}

static bool settle(Analysis *self, uint32_t node, zm_outcome outcome, uint32_t distance) {
    self->nodes.at[node].outcome = outcome;
    self->nodes.at[node].distance = distance;
    return outcome == ZM_DRAW || VECTOR_PUSH(self->context, self->settled, node);
}

static bool list_positions(Analysis *self, const uint64_t *root) {
    size_t first = 0;
    if (!find_node(self, root, &first)) return false;
    for (size_t at = 0; at < self->keys.count; at += 1 + self->keys.at[at], self->current++) {
        const uint64_t *key = self->keys.at + at;
        Leaf leaf = {true, self->known ? memo_get(self->known, key) : MEMO_UNKNOWN};
        if (!context_tick(self->context, WORK_PER_POSITION)) return false;
        if (leaf.value == MEMO_UNKNOWN &&
            !self->graph->expand(self->graph, key, add_edge, self, &leaf))
            return false;
        if (leaf.is_leaf && !settle(self, self->current, (zm_outcome)leaf.value, 0)) return false;
    }
    return true;
}

/* A counting sort, so that the moves into a position lie side by side in memory. */
static bool reverse_edges(Analysis *self) {
    Node *nodes = self->nodes.at;
    Edge *reversed = memory_new(self->context, self->edges.count, sizeof *reversed);
    if (!reversed) return false;
    for (uint32_t i = 0, start = 0; i < self->nodes.count; i++) {
        uint32_t count = nodes[i].arrivals;
        nodes[i].arrivals = start;
        start += count;
    }
    for (size_t from = 0, at = 0; at < self->edges.count; from++) {
        if (!context_tick(self->context, 10 * (int64_t)nodes[from].open_moves)) break;
        for (size_t end = at + nodes[from].open_moves; at < end; at++) {
            Edge edge = self->edges.at[at];
            reversed[nodes[edge.node].arrivals++] = (Edge){from & MOST, edge.again};
        }
    }
    memory_free(self->context, self->edges.at);
    self->edges.at = reversed;
    return context_ok(self->context);
}

static bool spread_results(Analysis *self) {
    for (size_t i = 0; i < self->settled.count; i++) {
        uint32_t number = self->settled.at[i];
        Node node = self->nodes.at[number];
        for (uint32_t at = number ? self->nodes.at[number - 1].arrivals : 0; at < node.arrivals;
             at++) {
            Edge edge = self->edges.at[at];
            Node *from = &self->nodes.at[edge.node];
            zm_outcome outcome = (zm_outcome)(edge.again ? node.outcome : -node.outcome);
            if (!context_tick(self->context, 10)) return false;
            if (from->outcome == ZM_DRAW && (outcome == ZM_WIN || --from->open_moves == 0) &&
                !settle(self, edge.node, outcome, node.distance + 1))
                return false;
        }
    }
    return true;
}

static bool store_results(Analysis *self, Memo *values) {
    const uint64_t *key = self->keys.at;
    memo_free(self->context, &self->numbers);
    for (size_t i = 0; i < self->nodes.count; i++, key = key_end(key)) {
        int64_t *value = memo_place(self->context, values, key);
        if (!value || !context_tick(self->context, 50)) return false;
        *value = self->known ? (int64_t)self->nodes.at[i].outcome : self->nodes.at[i].distance;
    }
    return true;
}

static Verdict analyse(Graph *graph, const uint64_t *root, const Memo *known, Memo *values) {
    Analysis self = {.graph = graph, .context = graph->job->context, .known = known};
    bool is_done = list_positions(&self, root) && reverse_edges(&self) && spread_results(&self) &&
                   store_results(&self, values);
    memo_free(self.context, &self.numbers);
    memory_free(self.context, self.keys.at);
    memory_free(self.context, self.nodes.at);
    memory_free(self.context, self.edges.at);
    memory_free(self.context, self.settled.at);
    return is_done ? ANSWERED : graph_stopped(graph);
}

Verdict walk_retrograde(Graph *graph, const uint64_t *root, Memo *values) {
    return analyse(graph, root, values, values);
}

Verdict walk_distances(Graph *graph, const uint64_t *root, Memo *values) {
    return analyse(graph, root, NULL, values);
}
