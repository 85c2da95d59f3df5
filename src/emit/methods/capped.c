/* Taking up to a cap that follows the largest take, for the sum of what is taken. The program holds
 * the library's own kernel, engine/planar/capped_columns.c, with its loops. */
#include "base/embedded.h"
#include "emit/methods/methods.h"
#include "emit/methods/slide.h"

enum { MOST_FACTOR = 6, MOST_ITEMS = 200000 };

typedef struct {
    const Variable *items, *index, *level;
    int64_t factor, extra; /* the cap is factor * level + extra */
} Shape;

/* Whether this end of the slice that is gained is the index before the move, or after it. */
static bool gains_from(const Brief *brief, const Variable *index, Probe probe) {
    Skeleton skeleton;
    Slide slide;
    bool holds = skeleton_open_probed(&skeleton, brief, probe) &&
                 slide_is_only_move(&skeleton, index->index, &slide) &&
                 slide_equates(&slide, slide.transition->reward,
                               probe == PROBE_START
                                   ? skeleton_term(&skeleton, index)
                                   : slide.transition->next[skeleton_dimension(&skeleton, index)]);
    skeleton_close(&skeleton);
    return holds;
}

static bool find_cap(const Slide *slide, Shape *shape) {
    const Skeleton *skeleton = slide->skeleton;
    Terms *terms = skeleton->model.terms;
    const Term *level = skeleton_term(skeleton, shape->level), *edge;
    for (int64_t i = 0; i < MOST_FACTOR * MOST_FACTOR; i++) {
        shape->factor = 1 + i % MOST_FACTOR, shape->extra = i / MOST_FACTOR;
        const Term *cap = term_add(terms, term_scale(terms, shape->factor, level),
                                   term_number(terms, shape->extra));
        if (slide_find_edge(slide, term_at_most(terms, slide_take(slide), cap), &edge))
            return edge == skeleton_term(skeleton, shape->items);
    }
    return false;
}

static bool recognise(const Skeleton *skeleton, size_t index, Shape *shape) {
    const Brief *brief = skeleton->brief;
    const Model *model = &skeleton->model;
    Slide slide;
    if (skeleton->unknown_count != 1 || skeleton->unknowns[0]->kind != EXPR_BUILTIN ||
        !slide_is_only_move(skeleton, index, &slide) || slide.direction < 0)
        return false;
    *shape = (Shape){skeleton->unknowns[0]->operands.at[0]->operands.at[0]->variable,
                     slide.variable, .level = brief->rules->state.at[1 - index]};
    const Transition *move = slide.transition;
    const Term *gain = skeleton_unknown(skeleton, 0),
               *level = skeleton_term(skeleton, shape->level);
    return number_of(&brief->extents, shape->level).low >= 1 &&
           number_of(&brief->extents, shape->index).low >= 0 &&
           slide_equates(&slide, move->reward, gain) && slide_equates(&slide, move->points, gain) &&
           slide_equates(&slide, move->next[level->number],
                         term_apply(model->terms, TERM_MAX, level, slide_take(&slide))) &&
           skeleton_rules_out(skeleton,
                              term_and(model->terms, slide.legal, model_is_over(model))) &&
           find_cap(&slide, shape) && gains_from(brief, shape->index, PROBE_START) &&
           gains_from(brief, shape->index, PROBE_STOP);
}

static bool starts_with(const char *line, const char *words) {
    return strncmp(line + strspn(line, " "), words, strlen(words)) == 0;
}

/* Without the lines that tie the library's files together, and the sections of other engines. */
static void add_file(Context *context, const char *path, Text *kernel) {
    bool is_wanted = true;
    for (const char *line = embedded_text(path), *next; *line; line = next) {
        next = strchr(line, '\n') + 1;
        if (starts_with(line, "/* ---- "))
            is_wanted = !starts_with(line, "/* ---- A run of a front") &&
                        !starts_with(line, "/* ---- The cap follows the last take");
        if (is_wanted && !starts_with(line, "#include \"") && !starts_with(line, "#pragma once") &&
            !starts_with(line, ".choose ="))
            text_add_bytes(context, kernel, line, (size_t)(next - line));
    }
}

static void gather_kernel(Script *script, bool is_narrow) {
    static const char *const files[] = {
        "src/emit/support/capped_before.h",   "src/engine/planar/lanes.h",
        "src/engine/planar/lanes_vector.h",   "src/engine/planar/lanes_loops.h",
        "src/engine/planar/lanes.c",          "src/engine/planar/slots.h",
        "src/engine/planar/slots.c",          "src/engine/planar/capped_table.h",
        "src/engine/planar/capped_columns.c", "src/emit/support/capped_after.h"};
    Context *context = script->brief->context;
    text_add(context, &script->kernel, "#define LANE_BITS %d\n", is_narrow ? 32 : 64);
    for (size_t i = 0; i < COUNT_OF(files); i++) add_file(context, files[i], &script->kernel);
}

bool print_capped_kernel(Script *script) {
    const Brief *brief = script->brief;
    if (brief->language != LANGUAGE_C || brief->kind != ZM_MARGIN ||
        brief->rules->state.count != 2 || !brief->is_asked_once)
        return false;
    Skeleton skeleton;
    Shape shape;
    bool fits = skeleton_open(&skeleton, brief) &&
                (recognise(&skeleton, 0, &shape) || recognise(&skeleton, 1, &shape));
    skeleton_close(&skeleton);
    if (!fits) return false;
    Interval length = length_of(&brief->extents, shape.items, 1);
    Interval sums =
        extent_of_arithmetic(EXPR_MULTIPLY, number_of(&brief->extents, shape.items), length).number;
    if (length.high > MOST_ITEMS || sums.low < INT64_MIN / 4 || sums.high > INT64_MAX / 4)
        return false;
    gather_kernel(script, sums.low > INT32_MIN + 1 && sums.high < INT32_MAX);
    script->form = FORM_MARGIN;
    open_function(script, score_function(script), "");
    const char *index = script->state[shape.index->index];
    Interval values = number_of(&brief->extents, shape.items);
    say(script, "if len(%v) > %d or any(_item < %d or _item > %d for _item in %v): _ = fail()\n",
        shape.items, length.high, values.low, values.high, shape.items);
    say(script, "return capped_score(%v[%s:], %s, %d, %d)\n", shape.items, index,
        script->state[shape.level->index], shape.factor, shape.extra);
    close_block(script);
    open_function(script, form_function(script), "");
    say(script, "return 2 * %s(%s) - sum(%v[%s:])\n", score_function(script),
        spell_position(script, script->state, script->turn), shape.items, index);
    close_block(script);
    script_explain(
        script, "A player collects all that is left, less what the other then collects, so the "
                "best move is the "
                "least of a window of the table. The windows slide, a vector of cells at a time.");
    return true;
}
