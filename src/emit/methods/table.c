/* A table with a cell for each state, filled in an order that puts the end of the game first. */
#include "emit/methods/table.h"

#include <math.h>

enum { MOST_KEPT_ROWS = 64 };
static const double CELLS_WORTH_SAVING = 2e6, SLOW_SECONDS = 20;

/* ---- One cell ---- */

static const char *spell_place(Script *script, const Table *table, size_t axis, StateWords state) {
    const FrameAxis *own = &table->frame.axes[axis];
    int64_t base = table_base(table, axis);
    const char *place = spelt(script, base ? "(%s - %d)" : "%s", state[own->variable->index], base);
    return axis || !table->kept_rows ? place : spelt(script, "%s %% %d", place, table->kept_rows);
}

static const char *spell_in(Script *script, const char *name, StateWords state, const char *turn) {
    const Table *table = script->user;
    if (script->rules->is_partisan) name = spelt(script, "%s[%s]", name, turn);
    for (size_t i = 0; i < table->frame.count; i++)
        name = spelt(script, "%s[%s]", name, spell_place(script, table, i, state));
    return name;
}

const char *table_spell_cell(Script *script, StateWords state, const char *turn) {
    return spell_in(script, "table", state, turn);
}

static void weigh_move(Script *script, const Played *played, void *user) {
    (void)user;
    const char *worth = spell_worth(script, played, table_spell_cell);
    if (script->form == FORM_LOSES) {
        say(script, "if %s: return 0\n", worth);
        if (script->rules->stuck == ZM_WIN) say(script, "_can_move = 1\n");
        return;
    }
    if (script->form == FORM_GRUNDY) {
        say(script, "_reached += [%s]\n", worth);
        return;
    }
    say(script, "_worth = %s\n", worth);
    open_block(script, "if not _can_move or _worth > _best:\n");
    say(script, "_can_move = 1\n_best = _worth\n");
    if (script->brief->asks_score) {
        const char *turn = spell_next_turn(script, played),
                   *margin = table_spell_cell(script, played->next, turn);
        if (played->again) margin = spelt(script, "(0 if %s else %s)", played->again, margin);
        say(script, "total = %s - %s%s%s\n", spell_in(script, "totals", played->next, turn), margin,
            played->gain ? " + " : "", played->gain ? played->gain : "");
    }
    close_block(script);
}

static bool has_draws(const Rules *rules) {
    for (size_t i = 0; i < rules->end_rule_count; i++)
        if (rules->end_rules[i].kind == END_DRAW) return true;
    return rules->stuck == ZM_DRAW;
}

static double size_of(const Table *table, size_t axis) {
    if (!axis && table->kept_rows) return (double)table->kept_rows;
    return (double)table->frame.axes[axis].bounds.high - (double)table_base(table, axis) + 1;
}

static void declare_array(Script *script, const char *name) {
    const Table *table = script->user;
    const char *brackets = "", *cells = "0";
    for (size_t i = table->frame.count + script->rules->is_partisan; i-- > 0;) {
        size_t axis = i - script->rules->is_partisan;
        cells =
            spelt(script, "[%s] * %d", cells, axis == SIZE_MAX ? 2 : (int64_t)size_of(table, axis));
        brackets = spelt(script, "%s[]", brackets);
    }
    say(script, "param %s%s = %s\n", name, brackets, cells);
}

void table_print_cell(Script *script) {
    const Rules *rules = script->rules;
    zm_value kind = script->brief->kind;
    ValueForm form = script->form = kind == ZM_GRUNDY   ? FORM_GRUNDY
                                    : kind == ZM_MARGIN ? FORM_MARGIN
                                    : has_draws(rules)  ? FORM_OUTCOME
                                                        : FORM_LOSES;
    say(script, "# For each position, %s.\n",
        form == FORM_GRUNDY   ? "its Grundy value"
        : form == FORM_MARGIN ? "how far the player to move ends ahead"
        : form == FORM_LOSES  ? "whether the player to move loses"
                              : "1 if the player to move wins, -1 for a loss and 0 for a draw");
    const Table *table = script->user;
    if (table->is_list)
        script_cache(script, "table", 1);
    else
        declare_array(script, "table");
    if (script->brief->asks_score) {
        say(script, "# What that player collects; and the same in the position that was last "
                    "worked out.\n");
        declare_array(script, "totals");
        say(script, "param total = 0\n");
    }
    say(script, "# From the positions one move on, which are in the table already.\n");
    open_function(script, "work_out", "");
    const char *inside = spell_inside(script, script->state);
    if (inside && table->has_holes) say(script, "if not (%s): return 0\n", inside);
    const char *source = table->source ? table->source(script, table->user) : NULL;
    if (script->brief->asks_score) say(script, "total = 0\n");
    const char *last_total =
        script->brief->asks_score && rules->payoff ? "if _turn == 0: total = %e\n" : "";
    for (size_t i = 0; *last_total && i < rules->end_rule_count; i++)
        say(script, "if _turn == 0 and %e: total = %e\n", rules->end_rules[i].condition,
            rules->payoff);
    script_endings(script, NULL);
    say(script, form == FORM_GRUNDY ? "_reached = []\n" : "_can_move = 0\n_best = 0\n");
    script_moves(script, NULL, source, weigh_move, NULL);
    if (form == FORM_GRUNDY)
        say(script, "return mex_of(_reached)\n");
    else if (form == FORM_LOSES)
        say(script, rules->stuck == ZM_WIN ? "return _can_move\n" : "return 1\n");
    else if (!*last_total && strcmp(spell_stuck(script), "0") == 0)
        say(script, "return _best\n");
    else
        say(script, "if _can_move: return _best\n%sreturn %s\n",
            spelt(script, last_total, rules->payoff), spell_stuck(script));
    close_block(script);
}

/* ---- Filling ---- */

static const char *spell_end(Script *script, const Table *table, size_t axis, int side) {
    const char *end =
        skeleton_spell(table->frame.skeleton, script, table->frame.axes[axis].ends[side]);
    if (!end) script_decline(script);
    return end ? end : "0";
}

static void print_cell_fill(Script *script, StateWords cell) {
    int indent = script->printer.indent;
    if (script->rules->is_partisan) open_block(script, "for _player in 0..1:\n");
    say(script,
        script->brief->kind == ZM_OUTCOME ? "%s = within(work_out(%s), -1, 1)\n"
                                          : "%s = work_out(%s)\n",
        table_spell_cell(script, cell, "_player"), spell_position(script, cell, "_player"));
    if (script->brief->asks_score)
        say(script, "%s = total\n", spell_in(script, "totals", cell, "_player"));
    script->printer.indent = indent;
}

static void print_fill(Script *script, const Table *table) {
    int indent = script->printer.indent;
    StateWords cell = script_own_state(script);
    const char *outside = "";
    for (size_t i = 0; i < 2 * table->frame.count; i++) {
        const FrameAxis *axis = &table->frame.axes[i / 2];
        const char *end = axis->ends[i % 2]->kind == TERM_NUMBER
                              ? script->state[axis->variable->index]
                              : spell_end(script, table, i / 2, (int)(i % 2));
        outside = spelt(script,
                        i % 2      ? "%s or %s > %d"
                        : *outside ? "%s or %s < %d"
                                   : "%s%s < %d",
                        outside, end, i % 2 ? axis->bounds.high : axis->bounds.low);
    }
    say(script, "# The table is only as large as the constraints need.\nif %s: _ = fail()\n",
        outside);
    for (size_t i = 0; i < table->frame.count; i++) cell[i] = spelt(script, "_at%s", cell[i]);
    if (table->grows) {
        const char *first =
            spelt(script, table_base(table, 0) ? "filled + %d" : "filled", table_base(table, 0));
        open_block(script, "for %s in %s..%s:\n", *cell, first, *script->state);
    }
    if (!table->grows && !table->frame.follows_start) open_block(script, "if not filled:\n");
    if (!table->frame.follows_start || table->grows) say(script, "filled += 1\n");
    for (size_t i = 0; i < table->frame.count && !table->grows; i++) {
        const FrameAxis *axis = &table->frame.axes[i];
        const char *low = spell_end(script, table, i, 0), *high = spell_end(script, table, i, 1);
        open_block(script, axis->rises ? "for %s in (%s..%s)[::-1]:\n" : "for %s in %s..%s:\n",
                   cell[axis->variable->index], low, high);
    }
    print_cell_fill(script, cell);
    script->printer.indent = indent;
}

void table_print(Script *script, Table *table) {
    script->user = table;
    table_print_cell(script);
    script_cache(script, "filled", 0);
    open_function(script, form_function(script), "");
    print_fill(script, table);
    say(script, "return %s\n", table_spell_cell(script, script->state, script->turn));
    close_block(script);
    if (script->brief->asks_score) {
        open_function(script, score_function(script), "");
        say(script, "_ = %s\nreturn %s\n", spell_value(script, script->state, script->turn),
            spell_in(script, "totals", script->state, script->turn));
        close_block(script);
    }
    const FrameAxis *outer = &table->frame.axes[0];
    script_explain(
        script,
        "Every move %s %.30s%s, so a table can be filled from the end of the game backwards.",
        outer->rises ? "raises" : "lowers", outer->variable->name,
        table->frame.count > 1 ? ", or keeps it and advances the rest of the state" : "");
    if (table->kept_rows)
        script_explain(script, "No move goes far, so only %d rows are kept.",
                       (int)table->kept_rows);
}

/* ---- Choosing ---- */

bool table_plan(const Skeleton *skeleton, Table *table) {
    const Brief *brief = skeleton->brief;
    Terms *terms = skeleton->model.terms;
    Frame *frame = &table->frame;
    *table = (Table){0};
    if (brief_has_whole_sums(brief) || !frame_find(skeleton, brief->is_asked_once, frame))
        return false;
    const Term *floor = frame->axes[0].ends[0];
    table->grows = frame->count == 1 && !frame->axes[0].rises && floor->kind == TERM_NUMBER;
    Model unbounded = skeleton->model;
    unbounded.inside = term_number(terms, 1);
    for (size_t i = 0; i < unbounded.dimension_count; i++) {
        const Variable *own = unbounded.dimensions[i].variable;
        if (!own || own->kind == VARIABLE_PARAM)
            unbounded.inside = term_and(terms, unbounded.inside, unbounded.dimensions[i].inside);
    }
    Skeleton anywhere = *skeleton;
    anywhere.model = unbounded;
    table->has_holes = !skeleton_rules_out(
        &anywhere, term_and(terms, frame->region, term_not(terms, skeleton->model.inside)));
    return frame->axes[0].bounds.low > INT64_MIN;
}

/* Python has a pointer for each cell. A score needs a second table. */
double table_bytes(const Table *table, const Brief *brief) {
    double bytes = brief->kind == ZM_OUTCOME && brief->language == LANGUAGE_C ? 1 : 8;
    for (size_t i = 0; i < table->frame.count; i++) bytes *= size_of(table, i);
    return bytes * (1 + brief->rules->is_partisan) * (1 + brief->asks_score);
}

static bool print_table_within(Script *script, double seconds) {
    const Brief *brief = script->brief;
    Skeleton skeleton;
    Table table;
    bool fits = skeleton_open(&skeleton, brief) && table_plan(&skeleton, &table);
    if (fits) {
        double cells = brief->rules->is_partisan ? 2 : 1;
        for (size_t i = 0; i < table.frame.count; i++)
            cells *= (double)interval_size(table.frame.axes[i].bounds);
        for (int64_t rows = 2; rows <= MOST_KEPT_ROWS && !table.kept_rows && !table.grows &&
                               brief->is_asked_once && cells > CELLS_WORTH_SAVING;
             rows *= 2)
            if (frame_limits_step(&table.frame, 0, term_number(skeleton.model.terms, rows - 1)))
                table.kept_rows = rows;
        fits = table_bytes(&table, brief) <= SUBMISSION_BYTES &&
               cells * frame_moves(&table.frame) <= seconds * STEPS_IN_A_SECOND;
    }
    if (fits) table_print(script, &table);
    skeleton_close(&skeleton);
    return fits;
}

bool print_quick_table(Script *script) {
    return print_table_within(script, 0.5);
}

/* Its estimate counts moves that are not legal, and those after the first that wins. */
bool print_slow_table(Script *script) {
    return print_table_within(script, SLOW_SECONDS);
}
