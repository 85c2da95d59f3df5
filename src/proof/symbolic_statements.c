/* Statements and calls. */
#include "proof/symbolic.h"

enum { MOST_TARGETS = 32, MOST_UNDECIDED_ROUNDS = 8 };

static void store(Symbolic *run, Slot *slot, Symbol value, Place place) {
    value.presence = NULL;
    slot->value = slot->is_set ? symbol_choose(run, run->path, value, slot->value, place) : value;
    slot->is_set = slot->is_set ? term_or(run->terms, slot->is_set, run->path) : run->path;
    slot->latest = value;
    slot->latest_path = run->path;
}

static void assign(Symbolic *run, const Expr *target, Symbol value) {
    if (target->kind == EXPR_INDEX && target->operands.at[0]->kind == EXPR_VARIABLE) {
        assign(run, target->operands.at[0], symbolic_with_element(run, target, value));
        return;
    }
    if (target->kind != EXPR_VARIABLE) {
        symbolic_give_up(run, target->place);
        return;
    }
    Slot *slots = target->variable->kind == VARIABLE_STATE ? run->state : run->locals;
    store(run, &slots[target->variable->index], value, target->place);
}

static void run_assignment(Symbolic *run, const Stmt *stmt) {
    Symbol values[MOST_TARGETS];
    size_t count = stmt->targets.count;
    if (count > MOST_TARGETS || count != stmt->values.count) {
        symbolic_give_up(run, stmt->place);
        return;
    }
    for (size_t i = 0; i < count; i++) values[i] = symbolic_value(run, stmt->values.at[i]);
    for (size_t i = 0; i < count; i++) assign(run, stmt->targets.at[i], values[i]);
}

static void run_branch(Symbolic *run, const Stmt *stmt) {
    Terms *terms = run->terms;
    const Term *test = symbolic_number(run, stmt->value), *before = run->path;
    const Term *yes = term_and(terms, before, test);
    const Term *no = term_and(terms, before, term_not(terms, test));
    run->path = yes;
    symbolic_block(run, stmt->body);
    const Term *after_yes = run->path;
    run->path = no;
    symbolic_block(run, stmt->otherwise);
    run->path = after_yes == yes && run->path == no ? before : term_or(terms, after_yes, run->path);
}

static void run_round(Symbolic *run, const Stmt *loop) {
    run->continued = term_number(run->terms, 0);
    symbolic_block(run, loop->body);
    run->path = term_or(run->terms, run->path, run->continued);
}

static void run_for(Symbolic *run, const Stmt *stmt) {
    Symbol source = symbolic_value(run, stmt->value);
    if (!symbol_is_plain_list(source)) symbolic_give_up(run, stmt->place);
    for (size_t i = 0; i < source.count && !run->is_unsupported; i++) {
        assign(run, stmt->targets.at[0], source.items[i]);
        run_round(run, stmt);
    }
}

static void run_while(Symbolic *run, const Stmt *stmt) {
    int undecided = 0;
    while (!term_is(run->path, 0) && !run->is_unsupported) {
        const Term *test = symbolic_number(run, stmt->value), *path = run->path;
        if (term_is(test, 0)) return;
        run_round(run, stmt);
        if (test->kind != TERM_NUMBER || (run->path != path && ++undecided > MOST_UNDECIDED_ROUNDS))
            symbolic_give_up(run, stmt->place);
    }
}

static void run_loop(Symbolic *run, const Stmt *stmt) {
    const Term *broken = run->broken, *continued = run->continued;
    run->broken = term_number(run->terms, 0);
    if (stmt->kind == STMT_FOR)
        run_for(run, stmt);
    else
        run_while(run, stmt);
    run->path = term_or(run->terms, run->path, run->broken);
    run->broken = broken;
    run->continued = continued;
}

static void run_statement(Symbolic *run, const Stmt *stmt) {
    Terms *terms = run->terms;
    switch (stmt->kind) {
    case STMT_ASSIGN: run_assignment(run, stmt); return;
    case STMT_APPEND: {
        Symbol more = symbolic_value(run, stmt->value);
        Symbol list = symbolic_value(run, stmt->targets.at[0]);
        assign(run, stmt->targets.at[0], symbol_join(run, list, more, stmt->place));
        return;
    }
    case STMT_IF: run_branch(run, stmt); return;
    case STMT_FOR:
    case STMT_WHILE: run_loop(run, stmt); return;
    case STMT_AGAIN: run->again = term_or(terms, run->again, run->path); return;
    case STMT_REQUIRE: {
        const Term *met = symbolic_number(run, stmt->value);
        run->legal = term_and(terms, run->legal, term_or(terms, term_not(terms, run->path), met));
        return;
    }
    case STMT_BREAK: run->broken = term_or(terms, run->broken, run->path); break;
    case STMT_CONTINUE: run->continued = term_or(terms, run->continued, run->path); break;
    case STMT_RETURN: store(run, run->result, symbolic_value(run, stmt->value), stmt->place); break;
    default: symbolic_give_up(run, stmt->place); return;
    }
    run->path = term_number(terms, 0);
}

void symbolic_block(Symbolic *run, Block block) {
    run->depth += 2;
    for (size_t i = 0; i < block.count && !term_is(run->path, 0); i++)
        if (symbolic_step(run, block.at[i]->place)) run_statement(run, block.at[i]);
    run->depth -= 2;
}

/* The body runs as if it were always reached; the caller's path then limits only its errors. */
Symbol symbolic_call(Symbolic *run, const Expr *call) {
    Terms *terms = run->terms;
    const Function *function = call->function;
    Slot *locals = memory_new(run->context, function->locals.count, sizeof *locals), result = {0};
    if (!locals) return symbolic_give_up(run, call->place);
    for (size_t i = 0; i < function->parameter_count; i++)
        locals[i] = slot_holding(run, symbolic_value(run, call->operands.at[i]));

    Slot *outer_locals = run->locals, *outer_result = run->result;
    const Term *path = run->path, *legal = run->legal, *fault = run->fault;
    run->locals = locals;
    run->result = &result;
    run->path = run->legal = term_number(terms, 1);
    run->fault = term_number(terms, 0);
    symbolic_block(run, function->body);
    const Term *failed = term_or(terms, run->fault, run->path); /* or it ran off its end */

    run->locals = outer_locals;
    run->result = outer_result;
    run->path = path;
    run->legal = legal;
    run->fault = fault;
    symbolic_fault(run, failed);
    memory_free(run->context, locals);
    return result.is_set ? result.value : symbolic_give_up(run, call->place);
}
