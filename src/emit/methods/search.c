/* A search of any game, for Python and for classes; support/search.script has its loops. */
#include "base/embedded.h"
#include "emit/methods/methods.h"

static void print_flattening(Script *script, const char *value, int64_t depth) {
    say(script, depth ? "_key += [len(%s)]\n" : "_key += [%s]\n", value);
    if (depth == 1) say(script, "_key += %s\n", value);
    if (depth < 2) return;
    open_block(script, "for _row%d in %s:\n", depth, value);
    print_flattening(script, spelt(script, "_row%d", depth), depth - 1);
    close_block(script);
}

static void print_unflattening(Script *script, const char *name, int64_t depth) {
    if (depth < 2) {
        say(script,
            depth ? "%s = _key[_at + 1:_at + 1 + _key[_at]]\n_at += 1 + _key[_at]\n"
                  : "%s = _key[_at]\n_at += 1\n",
            name);
        return;
    }
    const char *row = spelt(script, "_row%d", depth);
    say(script, "%s = []\n_at += 1\n", name);
    open_block(script, "for _i%d in 1.._key[_at - 1]:\n", depth);
    print_unflattening(script, row, depth - 1);
    say(script, "%s += [%s]\n", name, row);
    close_block(script);
}

/* Opens a function of a position's number, in which the state has its names. */
static void open_numbered(Script *script, const char *head) {
    script->state = script_own_state(script);
    script->turn = "_turn";
    open_block(script, "def %s:\n", head);
    say(script, "_key = key_of(_number)\n_at = 1\n");
    for (size_t i = 0; i < script->rules->state.count; i++)
        print_unflattening(script, script->state[i], script->rules->state.at[i]->depth);
}

static void add_option(Script *script, const Played *played, void *user) {
    (void)user;
    bool is_whole = brief_has_whole_sums(script->brief);
    const char *next = spelt(
        script, "component(%s)",
        spell_position(script, played->next, is_whole ? "0" : spell_next_turn(script, played)));
    if (script->rules->has_parts)
        next = "sum_of(_parts, 0)";
    else if (is_whole)
        next = spelt(script, "sum_of([%s], 0)", next);
    const char *gain = played->gain ? played->gain : "0";
    say(script, "_next = %s\noptions += [_next, %s, %s, %s]\n", next,
        played->again ? played->again : "0",
        played->give ? spelt(script, "%s - %s", gain, played->give) : gain, gain);
}

static void print_combination(Script *script) {
    const Rules *rules = script->rules;
    if (script->form == FORM_GRUNDY) {
        say(script, "def combine(_number, _first): return combine_grundy(_number, _first)\n");
        return;
    }
    open_block(script, "def combine(_number, _first):\n");
    say(script, "return combine_moves(_number, _first) if _first < len(options) else %s\n",
        rules->payoff ? "pay(_number)" : spell_stuck(script));
    close_block(script);
    if (!rules->payoff) return;
    open_numbered(script, "pay(_number)");
    say(script, "_turn = _key[0]\nif _turn == 0: totals[_number] = %e\nreturn %s\n", rules->payoff,
        spell_stuck(script));
    close_block(script);
}

bool print_search(Script *script) {
    const Brief *brief = script->brief;
    const Rules *rules = script->rules;
    bool is_whole = brief_has_whole_sums(brief);
    script->numbers_parts = true;
    script->form = brief->kind == ZM_GRUNDY   ? FORM_GRUNDY
                   : brief->kind == ZM_MARGIN ? FORM_MARGIN
                                              : FORM_OUTCOME;
    if (is_whole && !rules->allows_sums) return false;
    say(script, "# For each position: 0 if it is new, 1 while it is searched, and 2 once it has "
                "its value.\n");
    script_cache(script, "marks", 1);
    script_cache(script, "values", 1);
    script_cache(script, "totals", 1);
    text_add(brief->context, &script->resets, "    _ = forget_keys()\n");

    open_function(script, "component", "");
    say(script, "_key = [%s]\n", script->turn);
    for (size_t i = 0; i < rules->state.count; i++)
        print_flattening(script, script->state[i], rules->state.at[i]->depth);
    say(script, "return number_of(_key)\n");
    close_block(script);

    open_numbered(script, "add_moves(_number, _turn)");
    script_endings(script, rules->payoff ? "pay(_number)" : NULL);
    say(script, "goes_on = 1\n");
    script_moves(script, NULL, NULL, add_option, NULL);
    say(script, "return 0\n");
    close_block(script);
    print_combination(script);

    const char *own_moves = "add_moves(_number, key_of(_number)[0])";
    say(script, "def add_options(_number): return %s\n",
        is_whole ? "add_moves_of_sum(_number)"
        : rules->has_parts
            ? spelt(script, "add_components(_number) if key_of(_number)[0] < 0 else %s", own_moves)
            : own_moves);
    bool is_outcome = script->form == FORM_OUTCOME;
    say(script, "def next_turn(_turn): return %s\n", rules->is_partisan ? "1 - _turn" : "0");
    say(script, "def decides(_option): return %s\n", is_outcome ? "worth_of(_option) > 0" : "0");
    say(script, "def solve_cycles(_root, _path): return %s\n",
        is_outcome ? "retrograde(_root, _path)" : "fail()");
    if (is_whole) script->form = FORM_NUMBER;
    for (int is_score = 0; !is_whole && is_score <= brief->asks_score; is_score++) {
        open_function(script, is_score ? score_function(script) : form_function(script), "");
        say(script, "_number = component(%s)\n",
            spell_position(script, script->state, script->turn));
        say(script,
            is_score ? "_ = solve(_number)\nreturn totals[_number]\n" : "return solve(_number)\n");
        close_block(script);
    }
    text_add(brief->context, &script->printer.text, "%s",
             embedded_text("src/emit/support/search.script"));
    script_explain(
        script, "It searches the positions that play can reach, and remembers each one's value.");
    return true;
}
