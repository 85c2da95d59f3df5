/* One variable, which a move shifts by any amount in a window. If one target is better than
 * another from here, it is better from everywhere, so a queue of candidates gives the best move. */
#include "emit/methods/slide.h"
#include "emit/methods/table.h"

/* Whether a term reads only the position before the move, or only the one after it. */
static bool reads_one_side(const Slide *slide, const Term *term) {
    Terms *terms = slide->skeleton->model.terms;
    const Term *own = skeleton_term(slide->skeleton, slide->variable), *one = term_number(terms, 1);
    for (int follows_target = 0; follows_target < 2; follows_target++) {
        const Term *moved[TAKE_VARIABLE + 1] = {[TAKE_VARIABLE] =
                                                    term_subtract(terms, slide_take(slide), one)};
        if (follows_target)
            moved[own->number] = term_add(terms, own, term_number(terms, slide->direction));
        const Term *other = term_substitute(terms, term, moved, COUNT_OF(moved));
        const Term *both = term_and(terms, slide->legal,
                                    term_substitute(terms, slide->legal, moved, COUNT_OF(moved)));
        if (skeleton_rules_out(slide->skeleton,
                               term_and(terms, both, term_differs(terms, term, other))))
            return true;
    }
    return false;
}

static bool probe_reads_one_side(const Brief *brief, Probe probe) {
    Skeleton skeleton;
    Slide slide;
    bool holds =
        skeleton_open_probed(&skeleton, brief, probe) && slide_is_only_move(&skeleton, 0, &slide);
    const Term *reward = holds ? slide_restate(&slide, slide.transition->reward) : NULL;
    Terms *terms = skeleton.model.terms;
    holds = holds &&
            (probe == PROBE_LENGTH
                 ? skeleton_rules_out(&skeleton,
                                      term_and(terms, slide.legal,
                                               term_less(terms, reward, term_number(terms, 0))))
                 : reads_one_side(&slide, reward));
    skeleton_close(&skeleton);
    return holds;
}

/* Whether the reward is an amount for leaving a position plus one for reaching another. */
static bool reward_separates(const Slide *slide) {
    const Skeleton *skeleton = slide->skeleton;
    const Term *reward = slide->transition->reward;
    if (!(reward->variables & skeleton_unknown_bits(skeleton, false)))
        return reads_one_side(slide, slide_restate(slide, reward)) ||
               slide_equates(slide, reward, slide_take(slide));
    return skeleton->unknown_count == 1 && skeleton->unknowns[0]->kind != EXPR_IN &&
           slide_equates(slide, reward, skeleton_unknown(skeleton, 0)) &&
           probe_reads_one_side(skeleton->brief, PROBE_START) &&
           (skeleton->unknowns[0]->kind == EXPR_INDEX ||
            (probe_reads_one_side(skeleton->brief, PROBE_STOP) &&
             probe_reads_one_side(skeleton->brief, PROBE_LENGTH)));
}

/* The least take is always the same. A longer one stays legal if it is shortened by a step at
 * either end, and none is legal once the game is over. */
static bool find_least_take(const Slide *slide, int64_t *least) {
    const Skeleton *skeleton = slide->skeleton;
    const Model *model = &skeleton->model;
    Terms *terms = model->terms;
    const Term *own = skeleton_term(skeleton, slide->variable), *take = slide_take(slide);
    Question question = {
        term_and(terms, model->inside, slide->legal), &model->box, {take}, 1, true, {0}};
    if (slide->legal->variables & skeleton_unknown_bits(skeleton, false) ||
        presburger_ask(terms, &question) != POSSIBLE || question.values[0] > INT32_MAX ||
        !skeleton_rules_out(skeleton, term_and(terms, slide->legal, model_is_over(model))))
        return false;
    *least = (int64_t)question.values[0];
    const Term *longer =
        term_and(terms, slide->legal, term_less(terms, term_number(terms, *least), take));
    const Term *moved[TAKE_VARIABLE + 1] = {[TAKE_VARIABLE] =
                                                term_subtract(terms, take, term_number(terms, 1))};
    const Term *shorter = term_substitute(terms, slide->legal, moved, COUNT_OF(moved));
    moved[own->number] = term_add(terms, own, term_number(terms, slide->direction));
    shorter = term_and(terms, shorter,
                       term_substitute(terms, term_and(terms, model->inside, slide->legal), moved,
                                       COUNT_OF(moved)));
    return skeleton_rules_out(skeleton, term_and(terms, longer, term_not(terms, shorter)));
}

static void return_worth(Script *script, const Played *played, void *user) {
    (void)user;
    say(script, "return %s\n", spell_worth(script, played, table_spell_cell));
}

static const char *spell_only(Script *script, const Slide *slide, const char *take) {
    Expr *const *ends = script->rules->moves->arguments.at->source->operands.at;
    say(script, "_take = %s\n", take);
    const char *argument = skeleton_spell(slide->skeleton, script, slide->argument);
    return spelt(script, "max(%s, %e)..min(%s, %e)", argument, ends[0], argument, ends[1]);
}

typedef struct {
    Slide slide;
    int64_t least;
} Window;

static const char *spell_take(Script *script, const Slide *slide, const char *target) {
    return slide->direction > 0 ? spelt(script, "%s - %s", target, *script->state)
                                : spelt(script, "%s - %s", *script->state, target);
}

static const char *spell_best_source(Script *script, void *user) {
    const Window *window = user;
    return spell_only(
        script, &window->slide,
        spell_take(script, &window->slide, spelt(script, "best_target(%s)", *script->state)));
}

static void print_queue(Script *script, const Window *window) {
    const Slide *slide = &window->slide;
    say(script, "# The targets that may yet be best, from `head` on; each is worse and nearer than "
                "the last.\n");
    script_cache(script, "queue", 1);
    script_cache(script, "head", 0);
    say(script, "param no_move = -9223372036854775807\n");
    open_function(script, "worth_of", ", _target");
    script_moves(script, NULL, spell_only(script, slide, spell_take(script, slide, "_target")),
                 return_worth, NULL);
    say(script, "return no_move\n");
    close_block(script);
    open_function(script, "best_target", "");
    const char *own = *script->state;
    say(script,
        "_near = %s + %d\n_worth = worth_of(%s, _near)\n"
        "while len(queue) > head and worth_of(%s, queue[-1]) <= _worth: del queue[-1]\n"
        "queue += [_near]\n"
        "while head + 1 < len(queue) and worth_of(%s, queue[head]) == no_move: head += 1\n"
        "return queue[head]\n",
        own, slide->direction * window->least, own, own, own);
    close_block(script);
}

bool print_window(Script *script) {
    const Brief *brief = script->brief;
    if (brief->rules->state.count != 1 || brief->kind == ZM_GRUNDY) return false;
    Skeleton skeleton;
    Table table;
    Window window;
    Slide *slide = &window.slide;
    bool fits = skeleton_open(&skeleton, brief) && slide_is_only_move(&skeleton, 0, slide) &&
                table_plan(&skeleton, &table) && !table.has_holes &&
                table_bytes(&table, brief) <= SUBMISSION_BYTES / 2 &&
                find_least_take(slide, &window.least) && reward_separates(slide) &&
                /* Of equal moves the queue keeps the nearest, which must be the first. */
                (!brief->asks_score || slide->direction > 0 ||
                 !(slide->argument->variables & skeleton.model.state_bits));
    if (fits) {
        table.source = spell_best_source;
        table.user = &window;
        table_print(script, &table);
        print_queue(script, &window);
        script_explain(
            script, "Which of two moves is better depends only on where they lead, so a queue of "
                    "candidates slides along with the window of moves.");
    }
    skeleton_close(&skeleton);
    return fits;
}
