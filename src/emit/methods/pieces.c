/* A list whose elements are games of their own, or items that are picked in turns. */
#include "emit/methods/reduced.h"
#include "emit/methods/skeleton.h"
#include "reduce/piece_rules.h"
#include "reduce/rewrite/usage.h"

enum { WIDEST_ROW = 4 };

/* ---- A list of pieces ---- */

/* Enters the rules of a piece, if one list holds pieces that are numbers or short rows. */
static bool enter_pieces(Script *script, PieceForm form, PieceRules *pieces, Inner *inner) {
    const Brief *brief = script->brief;
    const Rules *old = script->rules;
    if (old->state.count != 1 || !old->state.at[0]->depth || old->state.at[0]->depth > 2)
        return false;
    Extent list = extent_of(&brief->extents, old->state.at[0]);
    Interval width = old->state.at[0]->depth == 2 ? *extent_length(&list, 1) : (Interval){0, 0};
    const Expr *start = brief_start(brief, old->state.at[0]);
    bool is_a_range = start && start->kind == EXPR_RANGE; /* and so has no value twice */
    Game from = game_of_script(script);
    if (width.low != width.high || width.high > WIDEST_ROW ||
        (old->state.at[0]->depth == 2 && !width.high) ||
        !piece_rules_make(brief->context, &from, form, (size_t)width.high, pieces) ||
        pieces->filter || (pieces->is_chosen_by_value && !is_a_range) ||
        (form == AS_PARTS && (pieces->has_mark || !pieces->game.rules->allows_grundy)))
        return false;
    for (size_t i = 0; i < old->end_rule_count; i++)
        if (!expr_says_empty(old->end_rules[i].condition, old->state.at[0])) return false;
    Variables state = pieces->game.rules->state;
    inner_enter(script, pieces->game.rules, inner);
    for (size_t i = 0; i < state.count; i++)
        inner_note(inner, state.at[i],
                   extent_of_numbers(
                       !i && pieces->has_mark ? (Interval){0, 0}
                       : i + 1 == state.count && pieces->has_index
                           ? (Interval){0, extent_length(&list, old->state.at[0]->depth)->high}
                           : list.number));
    return true;
}

/* The arguments for piece `_i` of the list. */
static const char *spell_piece(Script *script, const PieceRules *pieces) {
    const char *words = pieces->has_mark ? "0, " : "";
    for (size_t i = 0; i < (pieces->width ? pieces->width : 1); i++)
        words = spelt(script, pieces->width ? "%s%s%s[_i][%d]" : "%s%s%s[_i]", words, i ? ", " : "",
                      *script->state, (int64_t)i);
    return spelt(script, pieces->has_index ? "%s, _i" : "%s", words);
}

bool print_by_pieces(Script *script) {
    PieceRules pieces;
    Inner inner;
    if (brief_has_whole_sums(script->brief) || !enter_pieces(script, AS_PARTS, &pieces, &inner))
        return false;
    inner.brief.kind = ZM_GRUNDY;
    inner.brief.has_sums = true;
    script_explain(script, "Each element of the list is a game of its own.");
    bool fits = context_ok(inner.brief.context) && inner_print(script, true);
    const char *value = form_function(script);
    inner_leave(script, &inner);
    if (!fits) return false;
    script->numbers_parts = false;
    script->form = FORM_GRUNDY;
    open_function(script, form_function(script), "");
    say(script, "return xor(%s(%s) for _i in indices(%s))\n", value, spell_piece(script, &pieces),
        *script->state);
    close_block(script);
    return true;
}

/* ---- Picking in turns ---- */

/* Whether an item can be taken by both players or by neither, and only once. */
static bool is_taken_once(const Brief *brief) {
    Skeleton skeleton;
    bool holds = skeleton_open(&skeleton, brief) && !skeleton.has_listed_argument;
    const Model *model = &skeleton.model;
    const Term *can_move = holds ? model_can_move(model) : NULL, *other[DIMENSION_LIMIT + 1] = {0};
    holds = holds && !(can_move->variables & skeleton_unknown_bits(&skeleton, false));
    if (holds && brief->rules->is_partisan) {
        const Term *turn = skeleton_term(&skeleton, NULL);
        other[turn->number] = term_subtract(model->terms, term_number(model->terms, 1), turn);
        holds = skeleton_rules_out(
            &skeleton,
            term_differs(model->terms, can_move,
                         term_substitute(model->terms, can_move, other, DIMENSION_LIMIT)));
    }
    for (size_t i = 0; holds && i < model->transition_count; i++) {
        const Transition *own = &model->transitions[i];
        holds = skeleton_rules_out(&skeleton,
                                   model_move(model, own, model_after(model, own, can_move)));
    }
    skeleton_close(&skeleton);
    return holds;
}

static void note_reward(Script *script, const Played *played, void *user) {
    (void)user;
    say(script, "_best = max(_best, %s - %s)\n", played->gain ? played->gain : "0",
        played->give ? played->give : "0");
}

bool print_picking(Script *script) {
    PieceRules pieces;
    Inner inner;
    if (script->brief->kind != ZM_MARGIN || script->brief->asks_score ||
        !enter_pieces(script, AS_WHOLE, &pieces, &inner))
        return false;
    bool fits = context_ok(inner.brief.context) && is_taken_once(&inner.brief),
         is_partisan = script->rules->is_partisan;
    if (fits) {
        say(script, "param no_reward = -9223372036854775807\n# What taking one item is worth to "
                    "the player.\n");
        open_function(script, "reward", "");
        say(script, "_best = no_reward\n");
        script_moves(script, NULL, NULL, note_reward, NULL);
        say(script, "return _best\n");
        close_block(script);
    }
    inner_leave(script, &inner);
    if (!fits) return false;
    script->form = FORM_MARGIN;
    open_function(script, form_function(script), "");
    const char *piece = spell_piece(script, &pieces);
    say(script,
        "_items = []\nfor _i in indices(%s):\n    _mine = reward(%s%s)\n    _theirs = "
        "reward(%s%s)\n"
        "    if _mine != no_reward: _items += [[0 - _mine - _theirs, _mine, _theirs]]\n"
        "_items = sorted(_items)\n"
        "return sum(0 - _items[_k][2] if _k %% 2 else _items[_k][1] for _k in indices(_items))\n",
        *script->state, piece, is_partisan ? ", _turn" : "", piece,
        is_partisan ? ", 1 - _turn" : "");
    close_block(script);
    script_explain(
        script, "Taking an item also denies it to the other player, so by an exchange argument the "
                "items go in order of the sum of the two rewards.");
    return true;
}
