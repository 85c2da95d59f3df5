#include "emit/methods/slide.h"

const Term *slide_take(const Slide *slide) {
    return term_variable(slide->skeleton->model.terms, TAKE_VARIABLE);
}

const Term *slide_restate(const Slide *slide, const Term *term) {
    const Term *values[FIRST_CHOICE + 1] = {[FIRST_CHOICE] = slide->argument};
    return term_substitute(slide->skeleton->model.terms, term, values, COUNT_OF(values));
}

bool slide_equates(const Slide *slide, const Term *a, const Term *b) {
    Terms *terms = slide->skeleton->model.terms;
    return skeleton_rules_out(slide->skeleton, term_and(terms, slide->legal,
                                                        term_differs(terms, slide_restate(slide, a),
                                                                     slide_restate(slide, b))));
}

/* The argument is the take or the new value, or one more or less than that. */
bool slide_find(const Skeleton *skeleton, const Transition *transition, const Variable *variable,
                Slide *slide) {
    Terms *terms = skeleton->model.terms;
    const Term *own = skeleton_term(skeleton, variable),
               *take = term_variable(terms, TAKE_VARIABLE);
    const Term *next = transition->next[skeleton_dimension(skeleton, variable)];
    if (transition->choice_count != 1 || transition->move->arguments.count != 1 ||
        !term_is(transition->again, 0) || skeleton->has_listed_argument ||
        skeleton->rules->has_parts)
        return false;
    for (int way = 0; way < 12; way++) {
        int direction = way % 2 ? -1 : 1;
        const Term *target = term_add(terms, own, term_scale(terms, direction, take));
        *slide = (Slide){skeleton, transition, variable, direction,
                         .argument = term_add(terms, way / 2 % 2 ? target : take,
                                              term_number(terms, (way / 4 + 1) % 3 - 1))};
        slide->legal =
            slide_restate(slide, term_and(terms, transition->in_range, transition->legal));
        if (slide_equates(slide, next, target) &&
            skeleton_rules_out(skeleton, term_and(terms, slide->legal,
                                                  term_less(terms, take, term_number(terms, 1)))))
            return true;
    }
    return false;
}

bool slide_find_edge(const Slide *slide, const Term *also, const Term **edge) {
    const Skeleton *skeleton = slide->skeleton;
    Terms *terms = skeleton->model.terms;
    Variables params = skeleton->brief->rules->params;
    Interval domain = skeleton->model.box.of[skeleton_dimension(skeleton, slide->variable)];
    const Term *own = skeleton_term(skeleton, slide->variable), *take = slide_take(slide);
    for (size_t i = 0; i <= 2 * params.count; i++) {
        *edge = i ? term_subtract(terms, skeleton_term(skeleton, params.at[(i - 1) / 2]),
                                  term_number(terms, (int64_t)(1 - i % 2)))
                  : term_number(terms, slide->direction < 0 ? domain.low : domain.high);
        const Term *room = term_scale(terms, slide->direction, term_subtract(terms, *edge, own));
        const Term *allowed =
            term_and(terms, also, term_between(terms, term_number(terms, 1), take, room));
        if ((i || (slide->direction < 0 ? domain.low > INT32_MIN : domain.high < INT32_MAX)) &&
            skeleton_rules_out(skeleton, term_differs(terms, slide->legal, allowed)))
            return true;
    }
    return false;
}

bool slide_is_only_move(const Skeleton *skeleton, size_t index, Slide *slide) {
    const Rules *rules = skeleton->brief->rules;
    return skeleton->model.transition_count == 1 && rules->move_count == 1 && !rules->is_partisan &&
           slide_find(skeleton, skeleton->model.transitions, rules->state.at[index], slide);
}
