/* Hashed search, for rules of any shape: on the interpreter, and on compiled rules. */
#include <stdio.h>

#include "engine/search/walks.h"

/* A search this short is not worth a compiler. Nor a cached module: the method that a small job
 * reports should not depend on the cache. */
static const double BRIEF_SECONDS = 0.05;

typedef struct {
    Graph *graph; /* NULL until it is needed */
    Memo values, distances;
} Space;

typedef struct {
    Job *job;
    Ask ask;
    bool is_compiled, met_cycle, met_sum;
    Space single, sums;
    Keys key;
    char method[128];
} Search;

static Search *open_search(Job *job, Ask ask, bool is_compiled) {
    Search *self = memory_new(job->context, 1, sizeof *self);
    if (self) *self = (Search){.job = job, .ask = ask, .is_compiled = is_compiled};
    return self;
}

static void *open_interpreted(Job *job, Ask ask) {
    return open_search(job, ask, false);
}

static void *open_compiled(Job *job, Ask ask) {
    return open_search(job, ask, true);
}

static void clear_space(Context *context, Space *space) {
    if (space->graph) space->graph->free(space->graph);
    space->graph = NULL;
    memo_free(context, &space->values);
    memo_free(context, &space->distances);
}

static void clear_tables(Search *self) {
    clear_space(self->job->context, &self->sums);
    clear_space(self->job->context, &self->single);
}

static void close_search(void *search) {
    Search *self = search;
    clear_tables(self);
    memory_free(self->job->context, self->key.at);
    memory_free(self->job->context, self);
}

static double estimate(void *search, const Request *request) {
    Search *self = search;
    if (!self->is_compiled || self->single.graph) return 0;
    bool is_brief = request->allowance < BRIEF_SECONDS && !compiled_graph_is_loaded(self->job);
    return is_brief ? BRIEF_SECONDS : compiled_graph_seconds(self->job);
}

/* Sets `self->key`. NULL when the search has stopped. */
static Space *locate(Search *self, Span position) {
    Job *job = self->job;
    if (self->ask == ASK_GRUNDY ||
        (!job->rules->has_parts && position_component_count(position) == 1)) {
        const int64_t *component = position_state(position);
        self->key.count = 0;
        return key_pack(job->context, job->rules, &component, position_turn(position), &self->key)
                   ? &self->single
                   : NULL;
    }
    self->met_sum = true;
    if (!self->sums.graph) self->sums.graph = sum_graph(self->single.graph);
    return self->sums.graph && sum_graph_key(self->sums.graph, position, &self->key) ? &self->sums
                                                                                     : NULL;
}

static Verdict find_value(Search *self, Space *space) {
    Verdict verdict = walk_depth_first(space->graph, self->ask, self->key.at, &space->values);
    if (verdict != CYCLIC || self->ask != ASK_OUTCOME) return verdict;
    self->met_cycle = true;
    return walk_retrograde(space->graph, self->key.at, &space->values);
}

static Verdict answer_each(Search *self, Request *request, bool wants_distances) {
    for (size_t i = 0; i < request->count; i++) {
        Space *space = locate(self, request->positions[i]);
        if (!space || !context_tick(self->job->context, 50))
            return graph_stopped(self->single.graph);
        Memo *memo = wants_distances ? &space->distances : &space->values;
        if (memo_get(memo, self->key.at) == MEMO_UNKNOWN) {
            Verdict verdict = wants_distances ? walk_distances(space->graph, self->key.at, memo)
                                              : find_value(self, space);
            if (verdict != ANSWERED) return verdict;
        }
        request->values[i] = memo_get(memo, self->key.at);
    }
    return ANSWERED;
}

static Verdict answer(Search *self, Request *request, bool wants_distances) {
    Context *context = self->job->context;
    if (estimate(self, request) > request->allowance && context_ok(context))
        return job_decline(self->job, 0, "a search this short would not repay compiling");
    if (!self->single.graph)
        self->single.graph = (self->is_compiled ? compiled_graph : interpreted_graph)(self->job);
    if (!self->single.graph) return context_ok(context) ? DECLINED : FAILED;

    int64_t outer = context->work_limit, limit = INT64_MAX;
    if (request->allowance < 1e9)
        limit = context_work(context) + (int64_t)(request->allowance * 1e9);
    if (!outer || limit < outer) context->work_limit = limit;
    Verdict verdict = answer_each(self, request, wants_distances);
    context->work_limit = outer;
    if (verdict == FAILED && context->status == ZM_LIMIT && !context->out_of_memory &&
        context_work(context) > limit && context_recover(context))
        return job_decline(self->job, 0, "the search did not end within its allowance");
    if (context->out_of_memory) clear_tables(self); /* to make room for another engine */
    return verdict;
}

static Verdict values(void *search, Request *request) {
    return answer(search, request, false);
}

static Verdict distances(void *search, Request *request) {
    return answer(search, request, true);
}

static const char *method(void *search) {
    Search *self = search;
    snprintf(self->method, sizeof self->method, "%s%s%s",
             self->met_cycle ? "retrograde analysis" : "hashed search",
             self->met_sum ? " of whole sums" : "", self->is_compiled ? " on compiled rules" : "");
    return self->method;
}

/* The solver tries searches in the order of their definitions. */
const Engine compiled_search_engine = {
    .name = "compiled-search",
    .takes_sums = true,
    .is_open_ended = true,
    .open = open_compiled,
    .close = close_search,
    .estimate = estimate,
    .values = values,
    .method = method,
    .distances = distances,
};

const Engine search_engine = {
    .name = "search",
    .takes_sums = true,
    .is_open_ended = true,
    .open = open_interpreted,
    .close = close_search,
    .estimate = estimate,
    .values = values,
    .method = method,
    .distances = distances,
};
