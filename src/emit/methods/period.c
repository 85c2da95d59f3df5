/* One heap, from which a fixed set of amounts can be taken. Each value follows from the few before
 * it, so once such a run of values comes again, all that follow repeat. */
#include "emit/methods/table.h"

static const double CELLS_WORTH_A_PERIOD = 1e5;

/* Whether the moves from a heap are those from any other, as far as the floor allows. */
static bool takes_are_fixed(const Skeleton *skeleton, const Table *table) {
    const Model *model = &skeleton->model;
    Terms *terms = model->terms;
    size_t dimension = skeleton_dimension(skeleton, table->frame.axes[0].variable);
    const Term *heap = term_variable(terms, dimension), *larger[DIMENSION_LIMIT] = {0};
    const Term *floor = table->frame.axes[0].ends[0];
    larger[dimension] = term_add(terms, heap, term_number(terms, 1));
    if (skeleton_unknown_bits(skeleton, true) || table->has_holes ||
        !term_is(model_is_over(model), 0))
        return false;
    for (size_t i = 0; i < model->transition_count; i++) {
        const Transition *own = &model->transitions[i];
        const Term *next = own->next[dimension],
                   *legal = term_and(terms, own->in_range, own->legal);
        const Term *next_above = term_substitute(terms, next, larger, DIMENSION_LIMIT);
        const Term *legal_above = term_substitute(terms, legal, larger, DIMENSION_LIMIT);
        const Term *as_above = term_and(terms, legal_above, term_less(terms, floor, next_above));
        const Term *differs =
            term_or(terms, term_differs(terms, legal, as_above),
                    term_and(terms, legal,
                             term_differs(terms, next_above,
                                          term_add(terms, next, term_number(terms, 1)))));
        if ((own->again->variables >> dimension & 1) ||
            !skeleton_rules_out(skeleton,
                                term_and(terms, term_at_most(terms, floor, heap), differs)))
            return false;
    }
    return true;
}

/* The moves are listed once from the largest heap, so they must be few. */
static void note_take(Script *script, const Played *played, void *user) {
    (void)user;
    say(script, "_longest = max(_longest, %s - %s)\n", *script->state, *played->next);
}

static void print_periodic(Script *script, Table *table) {
    int64_t base = table_base(table, 0);
    script->user = table;
    table->is_list = true;
    table_print_cell(script);
    script_cache(script, "period", 0);
    open_function(script, "longest_take", "");
    say(script, "_longest = 1\n");
    script_moves(script, NULL, NULL, note_take, NULL);
    say(script, "return _longest\n");
    close_block(script);
    say(script,
        "# How far back the table's last values stood before, or 0; by Knuth, Morris and Pratt.\n"
        "def find_period(_count):\n"
        "    _last = len(table) - 1\n"
        "    _matched = [0]\n"
        "    for _i in 1.._last:\n"
        "        _k = _matched[_i - 1]\n"
        "        while _k and table[_last - _i] != table[_last - _k]: _k = _matched[_k - 1]\n"
        "        if table[_last - _i] == table[_last - _k]: _k += 1\n"
        "        if _k >= _count: return _i + 1 - _k\n"
        "        _matched += [_k]\n"
        "    return 0\n");
    open_function(script, form_function(script), "");
    say(script, base ? "_place = %s - %d\n" : "_place = %s\n", *script->state, base);
    say(script, "if _place < 0 or %s > %d: _ = fail()\n", *script->state,
        table->frame.axes[0].bounds.high);
    open_block(script, "while len(table) <= _place and not period:\n");
    say(script,
        base ? "table += [work_out(len(table) + %d)]\n" : "table += [work_out(len(table))]\n",
        base);
    say(script, "if len(table) & (len(table) - 1) == 0: period = find_period(longest_take(%d))\n",
        table->frame.axes[0].bounds.high);
    close_block(script);
    say(script,
        "if _place >= len(table): _place = len(table) - period + (_place - len(table)) %% period\n"
        "return table[_place]\n");
    close_block(script);
    script_explain(
        script,
        "The same amounts can be taken from any heap, so each value follows from the last few. "
        "Once such a run comes again, the values repeat for ever.");
}

bool print_period(Script *script) {
    enum { MOST_MOVES = 1 << 20 };
    const Brief *brief = script->brief;
    const Rules *rules = brief->rules;
    if (rules->state.count != 1 || rules->is_partisan || rules->is_scoring || rules->has_parts)
        return false;
    Skeleton skeleton;
    Table table;
    bool fits = skeleton_open(&skeleton, brief) && table_plan(&skeleton, &table) && table.grows &&
                (double)interval_size(table.frame.axes[0].bounds) > CELLS_WORTH_A_PERIOD &&
                frame_moves(&table.frame) <= MOST_MOVES &&
                frame_moves(&table.frame) * 2 < (double)interval_size(table.frame.axes[0].bounds) &&
                takes_are_fixed(&skeleton, &table);
    if (fits) print_periodic(script, &table);
    skeleton_close(&skeleton);
    return fits;
}
