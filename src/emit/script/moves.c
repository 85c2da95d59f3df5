/* The moves and end rules, as plain loops and tests. */
#include "emit/script/script.h"
#include "reduce/rewrite/usage.h"

/* The body of a move, while it is printed. A `require` at its top level opens an `if` around all
 * that follows. One further in clears `_legal`, on which the rest of its block then waits. */
typedef struct Playing {
    Played played;
    StateWords own; /* the names of the changed state */
    int top;        /* the indent of the top level */
    int loops;
    int64_t parts_seen;
} Playing;

static StateWords copy_of(Script *script, StateWords state) {
    StateWords copy = arena_copy(script->printer.context, &script->arena, state,
                                 (script->rules->state.count + 1) * sizeof *state);
    return copy ? copy : state;
}

static const char *joined(Script *script, const char *first, const char *second) {
    return first && second ? spelt(script, "%s and %s", first, second) : first ? first : second;
}

static const char *spell_within(Script *script, const Variable *variable) {
    Domain domain = variable->domain;
    const char *name = script->state[variable->index];
    const char *item = variable->depth ? "_item0" : name, *test = NULL;
    if (domain.members) test = spelt(script, "%s in %e", item, domain.members);
    if (domain.low) test = spelt(script, "%s >= %e", item, domain.low);
    if (domain.high) test = joined(script, test, spelt(script, "%s <= %e", item, domain.high));
    for (int64_t depth = variable->depth; test && depth > 0; depth--) {
        test = spelt(script, "%s for _item%d in %s", test, depth - 1, name);
        name = spelt(script, "_item%d", depth - 1);
    }
    return test && variable->depth ? spelt(script, "all(%s)", test) : test;
}

/* Leaves out the tests that `before`, unless NULL, has passed already. */
static const char *spell_still_inside(Script *script, StateWords state, StateWords before) {
    StateWords outer = script->state;
    const char *test = NULL;
    script->state = state;
    for (size_t i = 0; i < script->rules->state.count; i++) {
        const Variable *variable = script->rules->state.at[i];
        if (!before || strcmp(state[i], before[i]) != 0 ||
            domain_contains(variable->domain, expr_is_state, NULL))
            test = joined(script, test, spell_within(script, variable));
    }
    script->state = outer;
    return test;
}

const char *spell_inside(Script *script, StateWords state) {
    return spell_still_inside(script, state, NULL);
}

/* ---- The body ---- */

static bool is_at_top(const Script *script) {
    return script->printer.indent == script->playing->top;
}

static void require(Script *script, const char *condition) {
    if (!condition) return;
    if (is_at_top(script)) {
        open_block(script, "if %s:\n", condition);
        script->playing->top++;
    } else {
        say(script, "if not (%s): _legal = 0\n", condition);
    }
}

static bool may_refuse(const Stmt *stmt, const void *unused) {
    (void)unused;
    return stmt->kind == STMT_REQUIRE || stmt->kind == STMT_PART;
}

static bool is_of_kind(const Stmt *stmt, const void *kind) {
    return stmt->kind == *(const StmtKind *)kind;
}

static void print_inner_block(Script *script, Block block, bool is_loop) {
    int indent = script->printer.indent++;
    say(script, "pass\n");
    script->playing->loops += is_loop;
    for (size_t i = 0; i < block.count; i++) {
        if (!script->printer.hooks.stmt(&script->printer, block.at[i]))
            print_plain_stmt(&script->printer, block.at[i]);
        if (i + 1 < block.count && block_has((Block){block.at + i, 1}, may_refuse, NULL))
            open_block(script, "if _legal:\n");
    }
    script->playing->loops -= is_loop;
    script->printer.indent = indent + 1;
    if (is_loop && block_has(block, may_refuse, NULL)) say(script, "if not _legal: break\n");
    script->printer.indent = indent;
}

static void add_to(Script *script, const char **total, const char *name, const Expr *amount) {
    say(script, *total ? "%s += %e\n" : "%s = %e\n", name, amount);
    *total = name;
}

static void sort_state(Script *script, StateWords state, StateWords before) {
    for (size_t i = 0; i < script->rules->state.count; i++)
        if (script->rules->state.at[i]->is_sorted && (!before || state[i] != before[i]))
            say(script, "%s = sorted(%s)\n", state[i], state[i]);
}

static void add_part(Script *script, StateWords part) {
    Played *played = &script->playing->played;
    if (script->numbers_parts)
        say(script, "_parts += [component(%s)]\n", spell_position(script, part, "0"));
    else if (script->playing->loops)
        script_decline(script);
    if (script->numbers_parts) return;
    const char *flag =
        is_at_top(script) ? NULL : spelt(script, "_has_part%d", script->playing->parts_seen);
    if (flag) say(script, "%s = 1\n", flag);
    (void)ARENA_PUSH(script->printer.context, &script->arena, played->parts, played->part_count,
                     (Part){part, flag});
}

static int64_t count_parts(Block block) {
    int64_t count = 0;
    for (size_t i = 0; i < block.count; i++)
        count += (block.at[i]->kind == STMT_PART) + count_parts(block.at[i]->body) +
                 count_parts(block.at[i]->otherwise);
    return count;
}

static void print_part(Script *script, const Stmt *stmt) {
    StateWords part = script_own_state(script);
    int64_t number = ++script->playing->parts_seen;
    for (size_t i = 0; i < stmt->values.count; i++) {
        part[i] = spelt(script, "_part%d%s", number, part[i]);
        say(script, "%s = %e\n", part[i], stmt->values.at[i]);
    }
    sort_state(script, part, NULL);
    require(script, spell_inside(script, part));
    add_part(script, part);
}

bool print_in_move(Script *script, const Stmt *stmt) {
    Played *played = &script->playing->played;
    switch (stmt->kind) {
    case STMT_IF:
        say(script, "if %e:\n", stmt->value);
        print_inner_block(script, stmt->body, false);
        say(script, "else:\n");
        print_inner_block(script, stmt->otherwise, false);
        break;
    case STMT_FOR:
    case STMT_WHILE:
        if (stmt->kind == STMT_FOR)
            say(script, "for %e in %e:\n", stmt->targets.at[0], stmt->value);
        else
            say(script, "while %e:\n", stmt->value);
        print_inner_block(script, stmt->body, true);
        break;
    case STMT_REQUIRE: require(script, spelt(script, "%e", stmt->value)); break;
    case STMT_GAIN: add_to(script, &played->gain, "_gain", stmt->value); break;
    case STMT_GIVE: add_to(script, &played->give, "_give", stmt->value); break;
    case STMT_AGAIN: say(script, "%s = 1\n", played->again = "_again"); break;
    case STMT_PART: print_part(script, stmt); break;
    case STMT_ASSIGN:
    case STMT_APPEND:
    case STMT_DELETE:
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_RETURN:
    case STMT_READ:
    case STMT_PRINT: return false;
    }
    return true;
}

/* `x = e` need not copy x first. */
static bool print_first_change(Script *script, const Stmt *stmt) {
    const Expr *target =
        stmt->kind == STMT_ASSIGN && stmt->targets.count == 1 ? stmt->targets.at[0] : NULL;
    if (!target || !expr_is_state(target, NULL)) return false;
    size_t index = target->variable->index;
    say(script, "%s = %e\n", script->playing->own[index], stmt->values.at[0]);
    script->state[index] = script->playing->own[index];
    return true;
}

static void start_total(Script *script, Block block, StmtKind kind, const char **total,
                        const char *name) {
    if (!*total && block.at[0]->kind != kind && block_has(block, is_of_kind, &kind))
        say(script, "%s = 0\n", *total = name);
}

static void print_top_stmt(Script *script, Stmt *stmt) {
    Playing *playing = script->playing;
    Block block = {&stmt, 1};
    if (print_first_change(script, stmt)) return;
    for (size_t i = 0; i < script->rules->state.count; i++) {
        if (script->state[i] == playing->own[i] ||
            !block_has(block, stmt_changes, script->rules->state.at[i]))
            continue;
        say(script, "%s = %s\n", playing->own[i], script->state[i]);
        script->state[i] = playing->own[i];
    }
    start_total(script, block, STMT_GAIN, &playing->played.gain, "_gain");
    start_total(script, block, STMT_GIVE, &playing->played.give, "_give");
    start_total(script, block, STMT_AGAIN, &playing->played.again, "_again");
    bool has_flag = !may_refuse(stmt, NULL) && block_has(block, may_refuse, NULL);
    if (has_flag) say(script, "_legal = 1\n");
    for (int64_t i = 1; has_flag && i <= count_parts(block); i++)
        say(script, "_has_part%d = 0\n", playing->parts_seen + i);
    if (!script->printer.hooks.stmt(&script->printer, stmt))
        print_plain_stmt(&script->printer, stmt);
    if (has_flag) require(script, "_legal");
}

static void print_move(Script *script, const Move *move, const char *source, MoveEnd *end,
                       void *user) {
    StateWords before = script->state;
    int indent = script->printer.indent;
    Playing playing = {{.move = move}, .own = script_own_state(script)};
    for (size_t i = 0; i < script->rules->state.count; i++)
        playing.own[i] = spelt(script, "_next%s", playing.own[i]);
    for (size_t i = 0; i < move->arguments.count; i++) {
        const Loop *argument = &move->arguments.at[i];
        open_block(script, "for %v in %s:\n", argument->variable,
                   source && !i ? source : spelt(script, "%e", argument->source));
    }
    if (move->guard) open_block(script, "if %e:\n", move->guard);
    if (script->rules->has_parts && script->numbers_parts) say(script, "_parts = []\n");
    playing.top = script->printer.indent;
    script->state = copy_of(script, before);
    script->playing = &playing;
    for (size_t i = 0; i < move->body.count; i++) print_top_stmt(script, move->body.at[i]);
    playing.played.next = script->state;
    if (!move->has_parts) {
        sort_state(script, script->state, before);
        require(script, spell_still_inside(script, script->state, before));
        if (script->rules->has_parts) add_part(script, script->state);
    }
    script->playing = NULL;
    script->state = before;
    end(script, &playing.played, user);
    script->printer.indent = indent;
}

void script_moves(Script *script, const Move *only, const char *source, MoveEnd *end, void *user) {
    for (size_t i = 0; i < script->rules->move_count && context_ok(script->printer.context); i++)
        if (!only || only->index == i)
            print_move(script, &script->rules->moves[i], source, end, user);
}

/* ---- Values ---- */

static const char *spell_outcome(const Script *script, zm_outcome outcome) {
    if (script->form == FORM_LOSES) return outcome == ZM_LOSS ? "1" : "0";
    return outcome == ZM_WIN ? "1" : outcome == ZM_LOSS ? "-1" : "0";
}

const char *spell_stuck(Script *script) {
    const Expr *payoff = script->rules->payoff;
    if (payoff) return spelt(script, "(0 - %e if %s else %e)", payoff, script->turn, payoff);
    return script->rules->is_scoring ? "0" : spell_outcome(script, script->rules->stuck);
}

static const char *spell_ending(Script *script, const EndRule *rule) {
    switch (rule->kind) {
    case END_WIN: return spell_outcome(script, ZM_WIN);
    case END_LOSE: return spell_outcome(script, ZM_LOSS);
    case END_DRAW: return spell_outcome(script, ZM_DRAW);
    case END_OVER: return spell_stuck(script);
    case END_WINNER: break;
    }
    return spelt(script, "(%s if %e == %s else %s)", spell_outcome(script, ZM_WIN), rule->winner,
                 script->turn, spell_outcome(script, ZM_LOSS));
}

void script_endings(Script *script, const char *instead) {
    for (size_t i = 0; i < script->rules->end_rule_count; i++) {
        const EndRule *rule = &script->rules->end_rules[i];
        say(script, "if %e: return %s\n", rule->condition,
            instead ? instead : spell_ending(script, rule));
    }
}

const char *spell_next_turn(Script *script, const Played *played) {
    if (!script->rules->is_partisan) return "0";
    return played->again
               ? spelt(script, "(%s if %s else 1 - %s)", script->turn, played->again, script->turn)
               : spelt(script, "(1 - %s)", script->turn);
}

const char *spell_worth(Script *script, const Played *played, ValueSpeller *value) {
    if (script->rules->has_parts && script->numbers_parts)
        return "xor(grundy_of(_part) for _part in _parts)";
    if (script->rules->has_parts) {
        const char *sum = "0";
        for (size_t i = 0; i < played->part_count; i++) {
            const char *own = value(script, played->parts[i].state, "0");
            if (played->parts[i].flag)
                own = spelt(script, "(%s if %s else 0)", own, played->parts[i].flag);
            sum = i ? spelt(script, "(%s) ^ %s", sum, own) : own;
        }
        return spelt(script, "(%s)", sum);
    }
    const char *next = value(script, played->next, spell_next_turn(script, played));
    if (script->form == FORM_GRUNDY) return next;
    if (script->form == FORM_LOSES)
        return played->again ? spelt(script, "(%s != %s)", next, played->again) : next;
    const char *reward = played->gain ? played->gain : "0";
    if (played->give) reward = spelt(script, "%s - %s", reward, played->give);
    return played->again ? spelt(script, "(%s + %s * (2 * %s - 1))", reward, next, played->again)
                         : spelt(script, "(%s - %s)", reward, next);
}
