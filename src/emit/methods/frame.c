#include "emit/methods/frame.h"

#include <math.h>

enum { LOW, HIGH, MOST_CANDIDATES = 48 };

/* Whether no move from the region that meets `from` leaves a component that meets `to`, in which
 * the variables from FIRST_SPARE stand for the new state. */
static bool no_move(const Frame *frame, const Term *from, const Term *to) {
    const Skeleton *skeleton = frame->skeleton;
    const Model *model = &skeleton->model;
    Terms *terms = model->terms;
    Variables state = skeleton->brief->rules->state;
    from = term_and(terms, frame->region, from);
    for (const Transition *own = model->transitions;
         own && own < model->transitions + model->transition_count; own++) {
        bool has_parts = model->rules->has_parts;
        for (size_t part = 0; part < (has_parts ? own->part_count : 1); part++) {
            const Term *next[FIRST_SPARE + MOST_AXES] = {0};
            for (size_t i = 0; i < state.count; i++)
                next[FIRST_SPARE + i] =
                    (has_parts ? own->parts[part].position
                               : own->next)[skeleton_dimension(skeleton, state.at[i])];
            const Term *bad =
                term_and(terms, from, term_substitute(terms, to, next, COUNT_OF(next)));
            if (has_parts) bad = term_and(terms, bad, own->parts[part].is_present);
            if (!skeleton_rules_out(skeleton, term_and(terms, bad, skeleton_plays(skeleton, own))))
                return false;
        }
    }
    return true;
}

static const Term *after(const Frame *frame, const FrameAxis *axis) {
    return term_variable(frame->skeleton->model.terms, FIRST_SPARE + axis->variable->index);
}

static const Term *beyond(Terms *terms, const Term *value, int side, const Term *end) {
    return side == LOW ? term_less(terms, value, end) : term_less(terms, end, value);
}

static const Term *start_of(Frame *frame, const Variable *variable, int side) {
    const Skeleton *skeleton = frame->skeleton;
    Terms *terms = skeleton->model.terms;
    Interval asked = number_of(&skeleton->brief->extents, variable);
    const Term *start =
        brief_start(skeleton->brief, variable) ? skeleton_default(skeleton, variable) : NULL;
    if (start && start->kind != TERM_UNKNOWN &&
        !(start->variables & skeleton_unknown_bits(skeleton, false)))
        return start;
    if (!frame->follows_start) return term_number(terms, side == LOW ? asked.low : asked.high);
    start = term_variable(terms, FIRST_START + variable->index);
    frame->box.of[FIRST_START + variable->index] = asked;
    frame->region = term_and(
        terms, frame->region,
        term_between(terms, term_number(terms, asked.low), start, term_number(terms, asked.high)));
    return start;
}

/* What play might stay within, besides its start; the likeliest first. */
static size_t list_candidates(const Frame *frame, const FrameAxis *axis, int side,
                              const Term **candidates) {
    const Skeleton *skeleton = frame->skeleton;
    Terms *terms = skeleton->model.terms;
    Variables params = skeleton->brief->rules->params;
    Interval domain = skeleton->model.box.of[skeleton_dimension(skeleton, axis->variable)];
    size_t count = 0;
    for (size_t i = 0; i < frame->count; i++)
        if (frame->axes[i].ends[side]) candidates[count++] = frame->axes[i].ends[side];
    for (size_t i = 0; side == HIGH && i < params.count && count < MOST_CANDIDATES / 4; i++)
        candidates[count++] = skeleton_term(skeleton, params.at[i]);
    size_t plain = count;
    for (size_t i = 0; i < plain; i++)
        candidates[count++] =
            term_add(terms, candidates[i], term_number(terms, side == LOW ? -1 : 1));
    if (side == LOW ? domain.low > INT64_MIN : domain.high < INT64_MAX) {
        candidates[count++] = term_number(terms, side == LOW ? domain.low : domain.high);
        if (side == LOW) SWAP(candidates[0], candidates[count - 1]);
    }
    for (size_t i = 0; side == HIGH && i < plain; i++)
        candidates[count++] = term_scale(terms, 2, candidates[i]);
    return count;
}

static bool find_end(Frame *frame, FrameAxis *axis, int side) {
    const Skeleton *skeleton = frame->skeleton;
    Terms *terms = skeleton->model.terms;
    const Term *start = start_of(frame, axis->variable, side),
               *candidates[MOST_CANDIDATES + 1] = {start};
    const Term *own = skeleton_term(skeleton, axis->variable);
    size_t count = 1 + list_candidates(frame, axis, side, candidates + 1);
    for (size_t i = 0; i < count; i++) {
        const Term *end = candidates[i];
        if (i && !skeleton_rules_out(
                     skeleton, term_and(terms, frame->region, beyond(terms, start, side, end))))
            end = term_apply(terms, side == LOW ? TERM_MIN : TERM_MAX, start, end);
        const Term *within = term_not(terms, beyond(terms, own, side, end));
        if (!no_move(frame, within, beyond(terms, after(frame, axis), side, end))) continue;
        axis->ends[side] = end;
        frame->region = term_and(terms, frame->region, within);
        return true;
    }
    return false;
}

static bool find_ends(Frame *frame) {
    size_t found = 0;
    for (size_t before = SIZE_MAX; found != before && found < 2 * frame->count;) {
        before = found;
        for (size_t i = 0; i < 2 * frame->count; i++)
            if (!frame->axes[i / 2].ends[i % 2])
                found += find_end(frame, &frame->axes[i / 2], (int)(i % 2));
    }
    for (FrameAxis *axis = frame->axes;
         found == 2 * frame->count && axis < frame->axes + frame->count; axis++) {
        axis->bounds = (Interval){term_bounds(axis->ends[LOW], &frame->box).low,
                                  term_bounds(axis->ends[HIGH], &frame->box).high};
        frame->box.of[skeleton_dimension(frame->skeleton, axis->variable)] = axis->bounds;
        if (!interval_is_bounded(axis->bounds) && frame->count > 1) return false;
    }
    return found == 2 * frame->count;
}

/* Each axis in turn must go one way in the moves that keep all the axes before it. */
static bool find_order(Frame *frame) {
    Terms *terms = frame->skeleton->model.terms;
    const Term *always = term_number(terms, 1), *kept = always;
    for (size_t done = 0; done < frame->count; done++) {
        size_t choice = 2 * done;
        for (; choice < 2 * frame->count; choice++) {
            const FrameAxis *axis = &frame->axes[choice / 2];
            const Term *own = skeleton_term(frame->skeleton, axis->variable);
            if (no_move(frame, always,
                        term_and(terms, kept,
                                 beyond(terms, after(frame, axis), choice % 2 ? LOW : HIGH, own))))
                break;
        }
        if (choice == 2 * frame->count) return false;
        SWAP(frame->axes[done], frame->axes[choice / 2]);
        FrameAxis *axis = &frame->axes[done];
        axis->rises = choice % 2;
        kept = term_and(
            terms, kept,
            term_equal(terms, after(frame, axis), skeleton_term(frame->skeleton, axis->variable)));
    }
    return no_move(frame, always, kept);
}

bool frame_find(const Skeleton *skeleton, bool follows_start, Frame *frame) {
    const Model *model = &skeleton->model;
    Variables state = skeleton->brief->rules->state;
    *frame = (Frame){skeleton, follows_start, .count = state.count,
                     .region = term_number(model->terms, 1), .box = model->box};
    for (size_t i = 0; i < state.count; i++) {
        frame->axes[i].variable = state.at[i];
        if (interval_is_empty(number_of(&skeleton->brief->extents, state.at[i]))) return false;
    }
    return find_ends(frame) && find_order(frame) &&
           skeleton_rules_out(skeleton, term_and(model->terms, frame->region, model->fault));
}

bool frame_limits_step(const Frame *frame, size_t axis, const Term *step) {
    Terms *terms = frame->skeleton->model.terms;
    const FrameAxis *own = &frame->axes[axis];
    const Term *change =
        term_subtract(terms, after(frame, own), skeleton_term(frame->skeleton, own->variable));
    return no_move(frame, term_number(terms, 1), term_less(terms, step, term_abs(terms, change)));
}

double frame_moves(const Frame *frame) {
    const Skeleton *skeleton = frame->skeleton;
    const Model *model = &skeleton->model;
    double total = 1;
    for (size_t i = 0; i < model->transition_count; i++) {
        const Transition *own = &model->transitions[i];
        const Move *move = &skeleton->brief->rules->moves[own->move->index];
        Box box = frame->box;
        double count = 1, listed = 1;
        for (size_t k = 0; k < own->choice_count; k++) {
            Interval *range = &box.of[FIRST_CHOICE + k];
            *range = (Interval){term_bounds(own->choices[k].low, &box).low,
                                term_bounds(own->choices[k].high, &box).high};
            count *= fmax((double)range->high - (double)range->low + 1, 0);
        }
        for (size_t k = 0; k < move->arguments.count; k++) {
            const Expr *source = move->arguments.at[k].source;
            listed *= source->kind == EXPR_VARIABLE && source->variable->kind == VARIABLE_PARAM
                          ? (double)length_of(&skeleton->brief->extents, source->variable, 1).high
                          : INFINITY;
        }
        total += fmin(count, listed);
    }
    return total;
}
