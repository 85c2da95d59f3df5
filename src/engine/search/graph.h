/* A game as the searches see it: keys, and the moves between them. */
#ifndef ZERMELO_ENGINE_SEARCH_GRAPH_H
#define ZERMELO_ENGINE_SEARCH_GRAPH_H

#include "engine/engine.h"
#include "engine/search/key.h"

typedef struct Graph Graph;

struct Graph {
    Job *job;
    /* Visits the moves in rule order. The key may move once the visits have begun, and a visitor
     * must not call the graph. False after a failure or job_decline. */
    bool (*expand)(Graph *graph, const uint64_t *key, SuccessorVisitor *visit, void *user,
                   Leaf *leaf);
    void (*free)(Graph *graph);
};

/* What a false from `expand` means. */
static inline Verdict graph_stopped(const Graph *graph) {
    return context_ok(graph->job->context) ? DECLINED : FAILED;
}

/* Single components. Each gives NULL after a failure or job_decline. */
Graph *interpreted_graph(Job *job);
Graph *compiled_graph(Job *job);
bool compiled_graph_is_loaded(const Job *job);
/* What compiled_graph would take now; INFINITY after job_decline. */
double compiled_graph_seconds(Job *job);

/* Whole sums of the positions of `components`, which must outlive it. */
Graph *sum_graph(Graph *components);
/* Replaces `key` by that of a position. */
bool sum_graph_key(Graph *sums, Span position, Keys *key);

#endif
