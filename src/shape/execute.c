/* Statements, moves and end rules on symbols. */
#include <math.h>

#include "shape/path.h"

typedef enum { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

static Flow run_block(Path *path, Block block, Datum *result);

/* ---- Domains ---- */

static bool is_inside(Path *path, const Domain *domain, Linear value) {
    if (domain->members) {
        Datum members = path_evaluate(path, domain->members), element = datum_number(value);
        bool known = true, found = path_contains(path, &members, &element, &known);
        if (!known) path_give_up(path, "a domain is not a range");
        return found;
    }
    return (!domain->low || path_at_most(path, path_integer(path, domain->low), value)) &&
           (!domain->high || path_at_most(path, value, path_integer(path, domain->high)));
}

void run_domains(Path *path, const void *subject) {
    (void)subject;
    const Variables *state = &path->shape->rules->state;
    int line = path->line;
    for (size_t i = 0; path_runs(path) && i < state->count; i++)
        if (!is_inside(path, &state->at[i]->domain, path->state[i])) path_stop(path, PATH_DEAD);
    if (path_runs(path)) path->line = line;
}

/* Adds the present state to the components that follow the move. */
static void add_part(Path *path) {
    size_t count = path->shape->state_count;
    run_domains(path, NULL);
    if (path->effect.part_count == PART_LIMIT) path_give_up(path, "a move has too many parts");
    if (!path_runs(path)) return;
    memcpy(path->next + path->effect.part_count++ * count, path->state,
           count * sizeof *path->state);
}

/* ---- Statements ---- */

static void run_part(Path *path, const Stmt *stmt) {
    Linear before[STATE_LIMIT], part[STATE_LIMIT] = {0};
    for (size_t i = 0; i < stmt->values.count; i++)
        part[i] = path_integer(path, stmt->values.at[i]);
    memcpy(before, path->state, sizeof before);
    memcpy(path->state, part, sizeof part);
    add_part(path);
    memcpy(path->state, before, sizeof before);
}

static void store(Path *path, const Expr *target, const Datum *value) {
    if (target->kind != EXPR_VARIABLE) path_give_up(path, "a list is changed");
    if (value->kind == DATUM_UNKNOWN) path_give_up(path, "a list depends on the state");
    if (!path_runs(path)) return;
    if (target->variable->kind == VARIABLE_STATE)
        path->state[target->variable->index] = value->number;
    else
        path->locals[target->variable->index] = *value;
}

static void run_assignment(Path *path, const Stmt *stmt) {
    Datum single;
    size_t count = stmt->values.count;
    Datum *values = count == 1 ? &single : path_new(path, count, sizeof *values);
    for (size_t i = 0; path_runs(path) && i < count; i++)
        values[i] = path_evaluate(path, stmt->values.at[i]);
    for (size_t i = 0; path_runs(path) && i < count; i++)
        store(path, stmt->targets.at[i], &values[i]);
}

static Linear add_amount(Path *path, Linear total, Linear amount) {
    if (!total.constant && !linear_reads(&total)) return amount;
    return path_computes(path, path_add(path, total, 1, amount));
}

static void pay(Path *path, const Stmt *stmt, Linear amount) {
    Linear *total = stmt->kind == STMT_GAIN ? &path->effect.gain : &path->effect.give;
    *total = add_amount(path, *total, amount);
}

static bool is_variable(const Expr *expr, const void *variable) {
    return expr->kind == EXPR_VARIABLE && expr->variable == variable;
}

/* For `total += term` on a local that the term does not read, gives the term. */
static const Expr *added_term(const Stmt *stmt) {
    if (stmt->kind != STMT_ASSIGN || stmt->targets.count != 1) return NULL;
    const Expr *target = stmt->targets.at[0], *value = stmt->values.at[0];
    if (target->kind != EXPR_VARIABLE || target->variable->kind != VARIABLE_LOCAL ||
        value->kind != EXPR_ADD || !is_variable(value->operands.at[0], target->variable))
        return NULL;
    const Expr *term = value->operands.at[1];
    return expr_contains(term, is_variable, target->variable) ? NULL : term;
}

/* A loop that only adds up a slice is a difference of prefix sums. */
static bool run_summing_loop(Path *path, const Stmt *loop, const Datum *source) {
    if (loop->body.count != 1) return false;
    const Stmt *stmt = loop->body.at[0];
    const Variable *counter = loop->targets.at[0]->variable;
    bool pays = stmt->kind == STMT_GAIN || stmt->kind == STMT_GIVE;
    const Expr *term = pays ? stmt->value : added_term(stmt);
    Linear sum;
    if (!term || (!pays && stmt->targets.at[0]->variable == counter) ||
        !path_sum_over(path, counter, source, term, &sum))
        return false;
    /* The counter's last value is not followed: a later read counts as a hazard. */
    path->locals[counter->index].kind = DATUM_UNSET;
    if (pays) {
        pay(path, stmt, sum);
    } else {
        Datum total = datum_number(add_amount(path, path_integer(path, stmt->targets.at[0]), sum));
        store(path, stmt->targets.at[0], &total);
    }
    return true;
}

static Flow run_loop(Path *path, const Stmt *stmt, Datum *result) {
    Datum source = {0}, element;
    if (stmt->kind == STMT_FOR) {
        source = path_evaluate(path, stmt->value);
        if (run_summing_loop(path, stmt, &source)) return FLOW_ON;
    }
    for (size_t i = 0; path_work(path, 1); i++) {
        if (stmt->kind == STMT_WHILE) {
            if (!path_test(path, stmt->value)) break;
        } else {
            if (!path_element(path, &source, i, &element)) break;
            store(path, stmt->targets.at[0], &element);
        }
        Flow flow = run_block(path, stmt->body, result);
        if (flow == FLOW_RETURN) return flow;
        if (flow == FLOW_BREAK) break;
    }
    return FLOW_ON;
}

static Flow run_statement(Path *path, const Stmt *stmt, Datum *result) {
    path->line = stmt->place.line;
    switch (stmt->kind) {
    case STMT_ASSIGN: run_assignment(path, stmt); break;
    case STMT_IF:
        return run_block(path, path_test(path, stmt->value) ? stmt->body : stmt->otherwise, result);
    case STMT_FOR:
    case STMT_WHILE: return run_loop(path, stmt, result);
    case STMT_BREAK: return FLOW_BREAK;
    case STMT_CONTINUE: return FLOW_CONTINUE;
    case STMT_RETURN: *result = path_evaluate(path, stmt->value); return FLOW_RETURN;
    case STMT_REQUIRE:
        if (!path_test(path, stmt->value)) path_stop(path, PATH_DEAD);
        break;
    case STMT_GAIN:
    case STMT_GIVE: pay(path, stmt, path_integer(path, stmt->value)); break;
    case STMT_AGAIN: path->effect.again = true; break;
    case STMT_PART: run_part(path, stmt); break;
    default: path_give_up(path, "a list is changed");
    }
    return FLOW_ON;
}

static Flow run_block(Path *path, Block block, Datum *result) {
    Flow flow = FLOW_ON;
    path->nesting++;
    for (size_t i = 0; flow == FLOW_ON && path_runs(path) && i < block.count; i++)
        flow = run_statement(path, block.at[i], result);
    path->nesting--;
    return flow;
}

Datum path_call(Path *path, const Expr *call) {
    const Function *function = call->function;
    Datum result = datum_number(linear_number(0));
    Datum *locals = path_new(path, function->locals.count, sizeof *locals);
    bool varies = false, is_known = true;
    for (size_t i = 0; path_runs(path) && i < call->operands.count; i++) {
        locals[i] = path_evaluate(path, call->operands.at[i]);
        is_known &= locals[i].kind != DATUM_UNKNOWN;
        varies |= locals[i].kind == DATUM_NUMBER ? linear_reads(&locals[i].number) != 0
                                                 : locals[i].kind != DATUM_LIST;
    }
    if (!path_work(path, (int64_t)function->locals.count)) return result;
    if (!is_known || (!varies && !path->outer_call)) return path_defer(path, call);

    Datum *callers_locals = path->locals;
    const Expr *outer_call = path->outer_call;
    path->locals = locals;
    if (!outer_call) path->outer_call = call;
    if (run_block(path, function->body, &result) != FLOW_RETURN) path_stop(path, PATH_HAZARD);
    if (result.kind == DATUM_UNKNOWN) path_give_up(path, "a list depends on the state");
    path->locals = callers_locals;
    path->outer_call = outer_call;
    return result;
}

/* ---- Arguments ---- */

/* Notes where each element of the list first appears. */
static bool find_firsts(Path *path, const List *list, Note *note) {
    Context *context = path->context;
    size_t *firsts = arena_new(context, &path->lasting, list->count + 1, sizeof *firsts);
    WordSet seen = {0};
    Words flat = {0};
    for (size_t i = 0, number; context_ok(context) && i < list->count; i++) {
        flat.count = 0;
        if (value_flatten(context, list->at[i], list->depth - 1, &flat) &&
            word_set_add(context, &seen, words_span(&flat), &number) && number == note->first_count)
            firsts[note->first_count++] = i;
    }
    word_set_free(context, &seen);
    memory_free(context, flat.at);
    note->firsts = firsts;
    if (!context_ok(context)) path_stop(path, PATH_ABORTED);
    return path_runs(path);
}

static Datum choose_from_list(Path *path, const Datum *source, Linear *rank) {
    Datum element = datum_number(linear_number(0));
    size_t count = list_count(source->list);
    if (!count || count > PIECE_LIMIT) path_choose(path, count); /* stops the path */
    Note *note = path_note(path, source->list);
    if (!note || (!note->firsts && !find_firsts(path, source->list, note))) return element;
    size_t index = note->firsts[path_choose(path, note->first_count)];
    *rank = linear_number((int64_t)index);
    path_element(path, source, index, &element);
    return element;
}

static Datum choose_from_tuple(Path *path, const Datum *source, Linear *rank) {
    size_t index = path_choose(path, source->count);
    if (!path_runs(path)) return datum_number(linear_number(0));
    bool known = true;
    for (size_t i = 0; i < index; i++)
        if (path_same(path, &source->items[i], &source->items[index], &known))
            path_stop(path, PATH_DEAD);
    if (!known) path_give_up(path, "a list depends on the state");
    *rank = linear_number((int64_t)index);
    return source->items[index];
}

static Linear choose_from_range(Path *path, const Loop *argument, const Datum *range) {
    Linear low = range->number, high = range->last;
    bool is_constant = !linear_reads(&low) && !linear_reads(&high);
    if (is_constant && low.constant > high.constant) path_stop(path, PATH_DEAD);
    uint64_t count = (uint64_t)high.constant - (uint64_t)low.constant + 1;
    const Note *note = path_note(path, argument);
    if (!note) return low;
    bool can_unroll = is_constant && count <= UNROLL_LIMIT;
    if (can_unroll && (count <= UNROLLED_RANGE || note->is_unrolled))
        return linear_number(low.constant + (int64_t)path_choose(path, count));

    Growth from = path_growth(path, &low), to = path_growth(path, &high);
    Growth growth = {fmax(from.slope, to.slope), fmax(from.offset, to.offset)};
    Linear value = path_symbol(path, (Symbol){.kind = SYMBOL_ARGUMENT}, growth);
    if (path_runs(path) && can_unroll) path->unrollable[path->symbol_count - 1] = argument;
    path_assume(path, low, value);
    path_assume(path, value, high);
    return value;
}

static void add_word(Path *path, Linear word) {
    if (path->effect.arguments.count == WORD_LIMIT)
        path_give_up(path, "the arguments are too long");
    if (path_runs(path)) path->words[path->effect.arguments.count++] = word;
}

static void add_words(Path *path, const Datum *value) {
    if (value->kind == DATUM_NUMBER) {
        add_word(path, value->number);
        return;
    }
    size_t length_at = path->effect.arguments.count, length = 0;
    add_word(path, linear_number(0));
    for (Datum element; path_element(path, value, length, &element); length++)
        add_words(path, &element);
    if (path_runs(path)) path->words[length_at].constant = (int64_t)length;
}

static void choose_argument(Path *path, const Loop *argument) {
    Datum source = path_evaluate(path, argument->source), value = datum_number(linear_number(0));
    Linear rank = {0};
    if (source.kind == DATUM_RANGE)
        value.number = rank = choose_from_range(path, argument, &source);
    else if (source.kind == DATUM_LIST)
        value = choose_from_list(path, &source, &rank);
    else if (source.kind == DATUM_TUPLE)
        value = choose_from_tuple(path, &source, &rank);
    else
        path_give_up(path, "an argument runs over a list that depends on the state");
    add_words(path, &value);
    if (!path_runs(path)) return;
    path->ranks[path->effect.ranks.count++] = rank;
    path->locals[argument->variable->index] = value;
}

/* ---- Whole paths ---- */

void run_move(Path *path, const void *subject) {
    const Move *move = subject;
    Datum unused;
    path->effect.move = move;
    path->effect.line = path->line = move->place.line;
    for (size_t i = 0; i < move->arguments.count; i++)
        choose_argument(path, &move->arguments.at[i]);
    if (move->guard && !path_test(path, move->guard)) path_stop(path, PATH_DEAD);
    run_block(path, move->body, &unused);
    if (!move->has_parts) add_part(path);
}

static zm_outcome winners_outcome(Path *path, const Expr *expr) {
    Linear winner = path_integer(path, expr);
    int turn = path_turn(path);
    if (path_equal(path, winner, linear_number(turn))) return ZM_WIN;
    if (!path_equal(path, winner, linear_number(1 - turn))) path_stop(path, PATH_HAZARD);
    return ZM_LOSS;
}

static const EndRule *first_end_rule(Path *path) {
    const Rules *rules = path->shape->rules;
    for (size_t i = 0; i < rules->end_rule_count; i++)
        if (path_test(path, rules->end_rules[i].condition)) return &rules->end_rules[i];
    return NULL;
}

void run_ending(Path *path, const void *subject) {
    (void)subject;
    const EndRule *rule = first_end_rule(path);
    if (!rule) {
        path_stop(path, PATH_DEAD);
        return;
    }
    path->effect.line = rule->place.line;
    path->effect.outcome = rule->kind == END_WINNER ? winners_outcome(path, rule->winner)
                           : rule->kind == END_WIN  ? ZM_WIN
                           : rule->kind == END_LOSE ? ZM_LOSS
                                                    : ZM_DRAW;
}

void run_ongoing(Path *path, const void *subject) {
    (void)subject;
    /* The errors of end rules are recorded once, with the endings. */
    if (first_end_rule(path) || path->status == PATH_HAZARD) path->status = PATH_DEAD;
}

void run_payoff(Path *path, const void *subject) {
    (void)subject;
    const Expr *payoff = path->shape->rules->payoff;
    path->effect.line = payoff->place.line;
    path->effect.gain = path_integer(path, payoff);
}
