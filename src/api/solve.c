/* All that is said about one position. */
#include <xxhash.h>

#include "api/form.h"
#include "api/mixed_sum.h"
#include "engine/pruning/checkpoint.h"

typedef struct {
    zm_solution public; /* first, so that a pointer to it is a pointer to the whole */
    Context *context;
    MoveList best, line, choice;
    zm_form *form;
    Text genus;
    Arena arena;
} Solution;

typedef struct {
    Solution *solution;
    Span position;
    size_t most;
} Gathering;

static bool gather_best(void *user, const Play *play) {
    const Gathering *gathering = user;
    MoveList *best = &gathering->solution->best;
    best->is_truncated = best->count == ZM_MOVE_LIMIT;
    return !best->is_truncated &&
           move_list_add(gathering->solution->context, best, gathering->position, play) &&
           best->count < gathering->most;
}

static const char *const *index_moves(Solution *solution, const MoveList *list) {
    const char **moves =
        arena_new(solution->context, &solution->arena, list->count + 1, sizeof *moves);
    const char *at = list->text.at;
    for (size_t i = 0; moves && i < list->count; i++, at += strlen(at) + 1) moves[i] = at;
    return moves;
}

static bool find_margin(Solver *solver, Span words, zm_solution *found) {
    int64_t margin;
    if (!solver_cell(solver, words, ZM_MARGIN, &margin)) return false;
    found->outcome = (zm_outcome)((margin > 0) - (margin < 0));
    if ((found->endless = solver_is_endless(solver, margin))) return true;
    found->margin = margin;
    if (!solver_value(solver, words, ZM_SCORE, &found->score[0])) return false;
    found->score[1] = found->score[0] - margin; /* the solver saw that both totals fit */
    return true;
}

static bool find_outcome(Solver *solver, Span words, unsigned flags, zm_solution *found) {
    int64_t value;
    if (!solver_value(solver, words, flags & ZM_WITH_GRUNDY ? ZM_GRUNDY : ZM_OUTCOME, &value))
        return false;
    if (flags & ZM_WITH_GRUNDY) found->grundy = value;
    found->outcome = value_kinds[flags & ZM_WITH_GRUNDY ? ASK_GRUNDY : ASK_OUTCOME].outcome(value);
    return true;
}

static bool describe_form(Solver *solver, ShortGame form, Solution *solution) {
    return (solution->public.form = solution->form =
                form_describe(solver_store(solver), form, NULL));
}

/* These come first, since what finds them also knows who wins. */
static bool find_named_values(Solver *solver, Span words, unsigned flags, Solution *solution) {
    int64_t value;
    if (flags & ZM_WITH_FORM && !(solver_value(solver, words, ZM_CANONICAL, &value) &&
                                  describe_form(solver, (ShortGame)value, solution)))
        return false;
    if (flags & ZM_WITH_GENUS && solver_value(solver, words, ZM_GENUS, &value))
        name_write(solver_store(solver), ZM_GENUS, value, ZM_FORM_LIMIT, &solution->genus);
    solution->public.genus = solution->genus.at;
    return context_ok(solution->context);
}

static bool find_values(const zm_position *position, unsigned flags, zm_solution *found) {
    Solver *solver = position->game->solver;
    Span words = words_span(&position->words);
    if (!(position->game->rules->is_scoring ? find_margin(solver, words, found)
                                            : find_outcome(solver, words, flags, found)) ||
        (flags & ZM_WITH_REMOTENESS &&
         !solver_value(solver, words, ZM_REMOTENESS, &found->remoteness)))
        return false;
    found->unproved = solver_is_unproved(solver);
    Context *context = position->game->context;
    if (context->on_value) context->on_value(context->on_value_user, found);
    return true;
}

static bool open_checkpoint(const zm_position *position, Checkpoint *checkpoint) {
    Context *context = position->game->context;
    const Rules *rules = position->game->rules;
    Words words = {0};
    if (!context->checkpoint_path) return true;
    words_add(context, &words, words_span(&position->words));
    for (size_t i = 0; i < rules->params.count; i++)
        if (VECTOR_PUSH(context, words, position->params[i].is_given) &&
            position->params[i].is_given)
            value_flatten(context, position->params[i].value, rules->params.at[i]->depth, &words);
    *checkpoint = (Checkpoint){
        context->checkpoint_path,
        .job = XXH3_64bits_withSeed(words.at, words.count * sizeof *words.at,
                                    XXH3_64bits(rules->source, strlen(rules->source)))};
    memory_free(context, words.at);
    context->checkpoint = checkpoint;
    return context_ok(context) && checkpoint_open(context, checkpoint);
}

static bool solve_alone(const zm_position *position, unsigned flags, size_t most_moves,
                        Solution *solution) {
    zm_game *game = position->game;
    Solver *solver = game->solver;
    Span words = words_span(&position->words);
    Interest interest = {.grundy = flags & ZM_WITH_GRUNDY,
                         .score = game->rules->is_scoring,
                         .best = most_moves > 0,
                         .line = flags & ZM_WITH_LINE};
    return (!interest.grundy || value_require(game->context, game->rules, ZM_GRUNDY)) &&
           (!(flags & (ZM_WITH_REMOTENESS | ZM_FASTEST)) ||
            value_require(game->context, game->rules, ZM_REMOTENESS)) &&
           solver_set_params(solver, position->params, NULL) &&
           find_named_values(solver, words, flags, solution) &&
           solver_prepare(solver, words, interest) &&
           find_values(position, flags, &solution->public) &&
           (!most_moves || solver_best(solver, words, NULL, gather_best,
                                       &(Gathering){solution, words, most_moves})) &&
           (!interest.line ||
            solver_line(solver, words, ZM_MOVE_LIMIT, flags & ZM_FASTEST, &solution->line)) &&
           (!(flags & ZM_WITH_CHOICE) || solver_choose(solver, words, &solution->choice));
}

static bool gather_text(void *user, const char *move) {
    const Gathering *gathering = user;
    MoveList *best = &gathering->solution->best;
    best->is_truncated = best->count == ZM_MOVE_LIMIT;
    return !best->is_truncated && move_list_add_text(gathering->solution->context, best, move) &&
           best->count < gathering->most;
}

static bool solve_mixed(const zm_position *sum, unsigned flags, size_t most_moves,
                        Solution *solution) {
    Context *context = solution->context;
    GameStore *store = solver_store(sum->game->solver);
    zm_solution *found = &solution->public;
    ShortGame form;
    if (flags & (ZM_WITH_REMOTENESS | ZM_WITH_GENUS | ZM_FASTEST))
        return context_fail(context, ZM_INVALID,
                            "a sum of different games goes by their values, which keep neither the "
                            "length of play nor the genus");
    if (!store || !mixed_form(sum, &form)) return false;
    found->outcome = game_is_won(store, form, zm_position_turn(sum)) ? ZM_WIN : ZM_LOSS;
    if (flags & ZM_WITH_GRUNDY && ((found->grundy = game_node(store, form)->nimber) < 0 ||
                                   game_node(store, form)->stops[LEFT]))
        return context_fail(context, ZM_INVALID,
                            "this sum equals no nimber, so it has no Grundy value");
    if (flags & ZM_WITH_FORM && !describe_form(sum->game->solver, form, solution)) return false;
    if (context->on_value && context_ok(context)) context->on_value(context->on_value_user, found);
    return (!most_moves || found->outcome == ZM_LOSS ||
            mixed_moves(sum, true, gather_text, &(Gathering){solution, .most = most_moves})) &&
           (!(flags & ZM_WITH_LINE) || mixed_line(sum, ZM_MOVE_LIMIT, &solution->line)) &&
           (!(flags & ZM_WITH_CHOICE) || mixed_choose(sum, &solution->choice));
}

static void fill(const zm_position *position, unsigned flags, size_t most_moves,
                 Solution *solution) {
    zm_game *game = position->game;
    Solver *solver = game->solver;
    zm_solution *found = &solution->public;
    solver_forget_method(solver);
    for (size_t i = 0; i < game->others.count; i++)
        solver_forget_method(game->others.at[i]->solver);
    if (!(position->summands.count ? solve_mixed : solve_alone)(position, flags, most_moves,
                                                                solution))
        return;
    found->best = index_moves(solution, &solution->best);
    found->best_count = solution->best.count;
    found->line = index_moves(solution, &solution->line);
    found->line_count = solution->line.count;
    found->choice = solution->choice.text.at;
    found->truncated = solution->best.is_truncated || solution->line.is_truncated;
    const char *method = position->summands.count ? "canonical forms of the components"
                         : *solver_method(solver) ? solver_method(solver)
                                                  : "nothing is left to play";
    for (size_t i = 0; i <= game->others.count; i++) {
        const Solver *each = i ? game->others.at[i - 1]->solver : solver;
        if (solver_is_unproved(each)) method = solver_method(each);
        found->unproved |= solver_is_unproved(each);
    }
    found->method = arena_copy(game->context, &solution->arena, method, strlen(method));
}

/* Once the game is over, the totals hold its payoff, and so does the margin. */
static zm_outcome prospect_of(const zm_position *position, const zm_solution *solution) {
    if (!position->game->rules->is_scoring || solution->endless) return solution->outcome;
    int turn = zm_position_turn(position);
    Wide lead = (Wide)position->totals[turn] - position->totals[!turn] +
                (solution->choice ? solution->margin : 0);
    return lead > 0 ? ZM_WIN : lead < 0 ? ZM_LOSS : ZM_DRAW;
}

zm_status zm_solve(const zm_position *position, unsigned flags, size_t most_moves,
                   zm_solution **solution) {
    Context *context = position->game->context;
    context_enter(context);
    *solution = NULL;
    Solution *whole = memory_new(context, 1, sizeof *whole);
    if (!whole) return context->status;
    whole->context = context;
    Checkpoint checkpoint;
    if (open_checkpoint(position, &checkpoint)) fill(position, flags, most_moves, whole);
    context->checkpoint = NULL;
    if (context_ok(context) && flags & ZM_WITH_CHOICE)
        whole->public.prospect = prospect_of(position, &whole->public);
    if (context_ok(context))
        *solution = &whole->public;
    else
        zm_solution_free(&whole->public);
    return context->status;
}

void zm_solution_free(zm_solution *solution) {
    if (!solution) return;
    Solution *whole = (Solution *)solution;
    MEMORY_FREE(whole->context, whole->best.text.at, whole->line.text.at, whole->choice.text.at,
                whole->genus.at);
    zm_form_free(whole->form);
    arena_free(whole->context, &whole->arena);
    memory_free(whole->context, whole);
}
