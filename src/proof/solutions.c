/* Ranges are halved, and a half is dropped when interval arithmetic shows that the condition is
 * false on it. That takes microseconds, and handles square roots and exclusive-or. Where it keeps
 * finding nothing, as with a parity that is never met, isl finds each next solution instead. */
#include "proof/solutions.h"

#include <stdlib.h>

#include "proof/presburger.h"

enum { PATIENCE = 20000, FIRST_BATCH = 16 };

typedef struct {
    const Model *model;
    const Transition *transition;
    const Term *condition;
    int64_t *point;
    SolutionVisitor *visit;
    void *user;
    Box box;
    int patience;
    int64_t last[CHOICE_LIMIT];
    bool has_last, is_stopped;
} Hunt;

static bool report(Hunt *hunt) {
    memcpy(hunt->last, hunt->point + FIRST_CHOICE, sizeof hunt->last);
    hunt->has_last = true;
    hunt->patience = PATIENCE;
    hunt->is_stopped = !hunt->visit(hunt->user, hunt->transition, hunt->point);
    return !hunt->is_stopped;
}

static bool descend(Hunt *hunt, size_t level);

static bool halve(Hunt *hunt, size_t level, Wide low, Wide high) {
    if (low > high) return true;
    if (--hunt->patience < 0 || !context_tick(model_context(hunt->model), 200)) return false;
    hunt->box.of[FIRST_CHOICE + level] = (Interval){low, high};
    for (size_t i = level + 1; i < hunt->transition->choice_count; i++) {
        const Choice *choice = &hunt->transition->choices[i];
        Interval range = {term_bounds(choice->low, &hunt->box).low,
                          term_bounds(choice->high, &hunt->box).high};
        if (range.low > range.high) return true;
        hunt->box.of[FIRST_CHOICE + i] = range;
    }
    if (!term_bounds(hunt->condition, &hunt->box).high) return true;
    hunt->point[FIRST_CHOICE + level] = (int64_t)low;
    if (low == high) return descend(hunt, level + 1);
    Wide middle = low + (high - low) / 2;
    return halve(hunt, level, low, middle) && halve(hunt, level, middle + 1, high);
}

static bool descend(Hunt *hunt, size_t level) {
    Wide holds = 0, low = 0, high = 0;
    if (level == hunt->transition->choice_count)
        return term_evaluate(hunt->condition, hunt->point, &holds) && (!holds || report(hunt));
    const Choice *choice = &hunt->transition->choices[level];
    return term_evaluate(choice->low, hunt->point, &low) &&
           term_evaluate(choice->high, hunt->point, &high) && wide_fits(low) && wide_fits(high) &&
           halve(hunt, level, low, high);
}

static bool continue_by_isl(Hunt *hunt) {
    Terms *terms = hunt->model->terms;
    const Term *condition = term_and(terms, hunt->transition->in_range, hunt->condition);
    const Term *values[FIRST_BOUND] = {0};
    for (size_t i = 0; i < FIRST_BOUND; i++)
        if ((i < FIRST_CHOICE || i >= FIRST_SPARE) && (condition->variables & variable_bit(i)))
            values[i] = term_number(terms, hunt->point[i]);
    condition = term_substitute(terms, condition, values, FIRST_BOUND);
    box_open(&hunt->box);
    for (;;) {
        Question next = {
            .box = &hunt->box, .wanted_count = hunt->transition->choice_count, .wants_least = true};
        const Term *is_later = term_number(terms, !hunt->has_last);
        for (size_t i = next.wanted_count; i--;) {
            const Term *choice = next.wanted[i] = term_variable(terms, FIRST_CHOICE + i);
            const Term *last = term_number(terms, hunt->last[i]);
            if (hunt->has_last)
                is_later = term_or(terms, term_less(terms, last, choice),
                                   term_and(terms, term_equal(terms, last, choice), is_later));
        }
        next.condition = term_and(terms, is_later, condition);
        Finding finding = presburger_ask(terms, &next);
        if (finding != POSSIBLE) return finding == IMPOSSIBLE;
        for (size_t i = 0; i < next.wanted_count; i++)
            hunt->point[FIRST_CHOICE + i] = (int64_t)next.values[i];
        if (!report(hunt)) return true;
    }
}

static bool follow(const Model *model, const Route *route, int64_t *point, SolutionVisitor *visit,
                   void *user, bool *is_stopped) {
    Hunt hunt = {model, &route->transition,  route->condition, point, visit,
                 user,  .patience = PATIENCE};
    for (size_t i = 0; i < FIRST_BOUND; i++) hunt.box.of[i] = (Interval){point[i], point[i]};
    bool is_listed = descend(&hunt, 0) || hunt.is_stopped || continue_by_isl(&hunt);
    *is_stopped = hunt.is_stopped;
    return is_listed;
}

/* ---- Routes that interleave in rule order ---- */

typedef struct {
    const Transition *transition;
    int64_t choices[CHOICE_LIMIT];
} Solution;

typedef struct {
    Context *context;
    VECTOR(Solution) found;
    size_t room;
} Harvest;

static bool gather(void *user, const Transition *transition, int64_t *point) {
    Harvest *harvest = user;
    Solution solution = {.transition = transition};
    memcpy(solution.choices, point + FIRST_CHOICE, sizeof solution.choices);
    return VECTOR_PUSH(harvest->context, harvest->found, solution) && --harvest->room;
}

static int64_t rank_of(const Solution *solution, size_t level) {
    const Term *rank = solution->transition->ranks[level];
    return rank->kind == TERM_VARIABLE ? solution->choices[rank->number - FIRST_CHOICE]
                                       : rank->number;
}

static int in_rule_order(const void *a, const void *b) {
    for (size_t i = 0; i < ((const Solution *)a)->transition->move->arguments.count; i++)
        if (rank_of(a, i) != rank_of(b, i)) return rank_of(a, i) < rank_of(b, i) ? -1 : 1;
    return 0;
}

/* The first n of all routes together are among the first n of each. */
static bool merge(const Model *model, const Route *routes, size_t count, int64_t *point,
                  SolutionVisitor *visit, void *user) {
    Harvest harvest = {.context = model_context(model)};
    bool is_listed = true, has_more = true, goes_on = true;
    for (size_t batch = FIRST_BATCH, visited = 0; is_listed && has_more && goes_on; batch *= 4) {
        harvest.found.count = 0;
        has_more = false;
        for (size_t i = 0; i < count && is_listed; i++) {
            bool is_full = false;
            harvest.room = batch;
            is_listed = follow(model, &routes[i], point, gather, &harvest, &is_full) &&
                        context_ok(harvest.context);
            has_more |= is_full;
        }
        if (!is_listed || !harvest.found.count) break;
        Solution *found = harvest.found.at;
        qsort(found, harvest.found.count, sizeof *found, in_rule_order);
        size_t end = has_more ? batch : harvest.found.count;
        for (; visited < end && goes_on; visited++) {
            if (visited && in_rule_order(&found[visited - 1], &found[visited]) == 0) continue;
            memcpy(point + FIRST_CHOICE, found[visited].choices, sizeof found->choices);
            goes_on = visit(user, found[visited].transition, point);
        }
    }
    memory_free(harvest.context, harvest.found.at);
    return is_listed;
}

bool visit_solutions(const Model *model, const Route *routes, size_t count, int64_t *point,
                     SolutionVisitor *visit, void *user) {
    for (size_t i = 0; i < count; i++)
        if (routes[i].transition.breaks_order)
            return merge(model, routes, count, point, visit, user);
    bool is_listed = true, is_stopped = false;
    for (size_t i = 0; i < count && is_listed && !is_stopped; i++)
        is_listed = follow(model, &routes[i], point, visit, user, &is_stopped);
    return is_listed;
}

/* ---- Choices that a guard ties down ---- */

static bool is_choice(const Term *term) {
    return term->kind == TERM_VARIABLE && term->number >= FIRST_CHOICE &&
           term->number < FIRST_SPARE;
}

/* Whether the term equates a choice with something that is known before it. */
static bool ties_choice(const Term *term, size_t *level, const Term **value) {
    for (int side = 0; side < 2 && term->kind == TERM_EQUAL; side++) {
        const Term *choice = side ? term->b : term->a;
        *value = side ? term->a : term->b;
        *level = (size_t)choice->number - FIRST_CHOICE;
        if (is_choice(choice) && (*value)->variables < choice->variables) return true;
    }
    return false;
}

/* Whether a choice is tied wherever the term holds. */
static bool always_ties(const Term *term) {
    size_t level = 0;
    const Term *value = NULL;
    if (term->kind == TERM_OR) return always_ties(term->a) && always_ties(term->b);
    if (term->kind == TERM_AND) return always_ties(term->a) || always_ties(term->b);
    return ties_choice(term, &level, &value);
}

static void add_tied(const Model *model, Route route, const Term *guard, Routes *routes) {
    size_t level = 0;
    const Term *value = NULL;
    if (guard->kind == TERM_OR) {
        add_tied(model, route, guard->a, routes);
        add_tied(model, route, guard->b, routes);
    } else if (guard->kind == TERM_AND) {
        add_tied(model, route, always_ties(guard->a) ? guard->a : guard->b, routes);
    } else if (ties_choice(guard, &level, &value)) {
        const Term *values[FIRST_SPARE] = {0};
        values[FIRST_CHOICE + level] = value;
        route.condition = term_substitute(model->terms, route.condition, values, FIRST_SPARE);
        route.transition.in_range = term_and(model->terms, route.transition.in_range, guard);
        route.transition.choices[level] = (Choice){value, value};
        (void)ARENA_PUSH(model_context(model), &model->terms->arena, routes->at, routes->count,
                         route);
    }
}

void add_routes(const Model *model, const Transition *transition, const Term *goal,
                Routes *routes) {
    Route route = {*transition, term_and(model->terms, transition->legal, goal)};
    if (transition->choice_count < 2 || !always_ties(transition->legal)) {
        (void)ARENA_PUSH(model_context(model), &model->terms->arena, routes->at, routes->count,
                         route);
        return;
    }
    /* Halving two ranges at once would never see that only a few lines of the plane are legal. */
    route.transition.breaks_order = true;
    route.condition = term_and(model->terms, transition->in_range, route.condition);
    add_tied(model, route, transition->legal, routes);
}
