/* Ranges are halved, and a half is dropped when interval arithmetic shows that the condition is
 * false on it. That takes microseconds, and handles square roots and exclusive-or. Where it keeps
 * finding nothing, as with a parity that is never met, isl finds each next solution instead. */
#include "proof/solutions.h"

#include "proof/presburger.h"

enum { PATIENCE = 20000 };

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
    hunt->is_stopped = !hunt->visit(hunt->user, hunt->point);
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

bool visit_solutions(const Model *model, const Transition *transition, const Term *condition,
                     int64_t *point, SolutionVisitor *visit, void *user) {
    Hunt hunt = {model, transition, condition, point, visit, user, .patience = PATIENCE};
    for (size_t i = 0; i < FIRST_BOUND; i++) hunt.box.of[i] = (Interval){point[i], point[i]};
    return descend(&hunt, 0) || hunt.is_stopped || continue_by_isl(&hunt);
}
