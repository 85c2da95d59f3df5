/* Statements: where each may stand, which names they make local, and which locals are certain to
 * have a value. */
#include <stdio.h>
#include <string.h>

#include "lang/checker.h"
#include "lang/parser.h"

static Variable *declare_named(Checker *checker, const char *name, Place place) {
    Variable *local = tree_variable(checker->tree, VARIABLE_LOCAL, name, place);
    return scope_declare(checker, local, type_unknown(checker->tree)) ? local : NULL;
}

static bool is_argument(const Move *move, const Variable *variable) {
    for (size_t i = 0; move && i < move->arguments.count; i++)
        if (move->arguments.at[i].variable == variable) return true;
    return false;
}

/* A body that changes an argument works on a copy, so the argument still names the move. */
static void copy_argument(Checker *checker, Variable *argument, Block *prologue) {
    Tree *tree = checker->tree;
    Stmt *copy = tree_statement(tree, STMT_ASSIGN, argument->place);
    Expr *original = tree_name(tree, argument->name, argument->place);
    if (!declare_named(checker, argument->name, argument->place)) return;
    original->variable = argument;
    tree_add_expr(tree, &copy->targets, tree_name(tree, argument->name, argument->place));
    tree_add_expr(tree, &copy->values, original);
    tree_add_statement(tree, prologue, copy);
}

static void declare_target(Checker *checker, const Stmt *statement, Expr *target, Block *prologue) {
    Scope *scope = checker->scope;
    const Expr *root = tree_target_root(target);
    bool is_loop = statement->kind == STMT_FOR;
    Variable *local = scope_find_local(checker, root->name);
    if (local && is_argument(scope->move, local)) copy_argument(checker, local, prologue);
    if (local && is_loop) local->inference->must_be_read = false;
    if (local || root != target) return;
    const Variable *global = scope_find_global(checker, root->name);
    if ((scope->move || checker->rules->is_script) && global && !is_loop) return;
    if (scope->move && global && global->kind == VARIABLE_STATE)
        TREE_FAIL(checker->tree, root->place,
                  "`%s` is a state variable; give the loop's variable another name", root->name);
    if (scope->move && !global && strcmp(root->name, "turn") == 0)
        TREE_FAIL(checker->tree, root->place,
                  "`turn` changes by itself after a move; to keep it, write `again`");
    local = declare_named(checker, root->name, root->place);
    if (local) local->inference->must_be_read = !is_loop && scope->kind != SCOPE_JUDGE;
}

/* As in Python, a name that a body assigns anywhere is local in all of it. */
static void declare_locals(Checker *checker, Block block, Block *prologue) {
    for (size_t i = 0; i < block.count && context_tick(checker->tree->context, 200); i++) {
        const Stmt *statement = block.at[i];
        for (size_t j = 0; j < statement->targets.count && tree_ok(checker->tree); j++)
            declare_target(checker, statement, statement->targets.at[j], prologue);
        for (size_t j = 0; j < statement->item_count; j++) {
            const Variable *written = statement->items[j].variable;
            if (!scope_find_local(checker, written->name))
                declare_named(checker, written->name, written->place);
        }
        declare_locals(checker, statement->body, prologue);
        declare_locals(checker, statement->otherwise, prologue);
    }
}

/* A loop or a `read` may reuse a name for another type; each type gets a variable of its own. */
static Variable *bind_name(Checker *checker, const char *name, Place place, Type *type) {
    Scope *scope = checker->scope;
    Variable *bound = NULL;
    for (size_t i = scope->names.count; !bound && i-- > 0;) {
        Variable *local = scope->names.at[i];
        if (strcmp(local->name, name) != 0 || is_argument(scope->move, local) ||
            !type_unify(local->inference->type, type))
            continue;
        memmove(scope->names.at + i, scope->names.at + i + 1,
                (scope->names.count - i - 1) * sizeof *scope->names.at);
        bound = scope->names.at[scope->names.count - 1] = local;
    }
    if (!bound && (bound = declare_named(checker, name, place))) bound->inference->type = type;
    if (bound) scope_mark_assigned(checker, bound);
    return bound;
}

static void check_target(Checker *checker, Expr *target) {
    Expr *root = tree_target_root(target);
    Variable *local = scope_find_local(checker, root->name);
    if (local && root == target) scope_mark_assigned(checker, local);
    check_expr(checker, target);
    if (!tree_ok(checker->tree)) return;
    if (!root->variable || root->variable->kind == VARIABLE_CONSTANT ||
        (root->variable->kind == VARIABLE_PARAM && !checker->rules->is_script)) {
        TREE_FAIL(checker->tree, root->place,
                  "`%s` is fixed during a game; to change it, declare it with `state`", root->name);
        return;
    }
    root->variable->inference->reads--;
    if (root->variable->kind == VARIABLE_STATE)
        note_trait(&checker->scope->state_assigned_at, root->place);
}

static bool is_augmented(const Expr *value) {
    return augmented_operation(value->name) != EXPR_NUMBER;
}

static void check_assignment(Checker *checker, Stmt *assignment) {
    for (size_t i = 0; i < assignment->values.count; i++)
        check_expr(checker, assignment->values.at[i]);
    for (size_t i = 0; i < assignment->targets.count; i++) {
        Expr *target = assignment->targets.at[i], *value = assignment->values.at[i];
        check_target(checker, target);
        if (!tree_ok(checker->tree)) return;
        const Expr *root = tree_target_root(target);
        if (is_augmented(value)) root->variable->inference->reads--;
        char what[96];
        snprintf(what, sizeof what, "a value for %s`%.60s`",
                 root == target ? "" : "this element of ", root->name);
        require_type(checker, value, target->type, what);
    }
}

static void check_block(Checker *checker, Block block);

static void forget_assigned(Scope *scope, size_t keep) {
    while (scope->assigned.count > keep)
        scope->assigned.at[--scope->assigned.count]->inference->is_assigned = false;
}

/* What both branches assign is assigned afterwards. */
static void check_if(Checker *checker, Stmt *statement) {
    Scope *scope = checker->scope;
    Context *context = checker->tree->context;
    check_expr(checker, statement->value);
    size_t before = scope->assigned.count;
    check_block(checker, statement->body);
    VECTOR(Variable *) both = {0};
    for (size_t i = before; i < scope->assigned.count; i++)
        if (!VECTOR_PUSH(context, both, scope->assigned.at[i])) break;
    forget_assigned(scope, before);
    check_block(checker, statement->otherwise);
    size_t kept = 0;
    for (size_t i = 0; i < both.count; i++)
        if (both.at[i]->inference->is_assigned) both.at[kept++] = both.at[i];
    forget_assigned(scope, before);
    for (size_t i = 0; i < kept; i++) scope_mark_assigned(checker, both.at[i]);
    memory_free(context, both.at);
}

static void check_loop(Checker *checker, Stmt *loop) {
    Scope *scope = checker->scope;
    size_t before = scope->assigned.count;
    if (loop->kind == STMT_WHILE) {
        check_expr(checker, loop->value);
    } else {
        Expr *target = loop->targets.at[0];
        target->type = check_elements(checker, loop->value, "what a loop runs over");
        target->variable = bind_name(checker, target->name, target->place, target->type);
    }
    scope->loop_depth++;
    check_block(checker, loop->body);
    scope->loop_depth--;
    bool only_binds = loop->kind == STMT_FOR && !loop->body.count &&
                      loop->value->kind == EXPR_LIST && loop->value->operands.count;
    if (!only_binds) forget_assigned(scope, before);
}

static void check_part(Checker *checker, Stmt *part) {
    Variables state = checker->rules->state;
    if (part->values.count != state.count)
        TREE_FAIL(checker->tree, part->place,
                  "`part` takes one value for each state variable: %zu, not %zu", state.count,
                  part->values.count);
    for (size_t i = 0; i < state.count && tree_ok(checker->tree); i++)
        check_as(checker, part->values.at[i], state.at[i]->inference->type, "this value of a part");
    checker->scope->move->has_parts = true;
    note_trait(&checker->rules->parts_at, part->place);
}

static void check_read(Checker *checker, Stmt *read) {
    for (size_t i = 0; i < read->item_count && tree_ok(checker->tree); i++) {
        ReadItem *item = &read->items[i];
        for (size_t j = 0; j < item->length_count; j++) {
            check_number(checker, item->lengths[j].exact, "a length");
            check_number(checker, item->lengths[j].low, "a length");
            check_number(checker, item->lengths[j].high, "a length");
        }
        check_domain(checker, &item->domain);
        check_number(checker, item->total, "a total");
        Type *type = type_wrap(checker->tree, NULL, (int)item->length_count);
        if (i < read->values.count)
            check_as(checker, read->values.at[i], type, "a value after `until`");
        item->variable = bind_name(checker, item->variable->name, item->place, type);
    }
    if (read->values.count && !checker->scope->loop_depth)
        TREE_FAIL(checker->tree, read->place,
                  "`until` leaves a loop; put this under `while true:`");
}

static bool require_home(Checker *checker, const Stmt *statement) {
    const Scope *scope = checker->scope;
    bool in_move = scope->kind == SCOPE_MOVE, in_judge = scope->kind == SCOPE_JUDGE;
    const char *home = NULL;
    switch (statement->kind) {
    case STMT_BREAK:
    case STMT_CONTINUE: home = scope->loop_depth ? NULL : "a loop"; break;
    case STMT_RETURN: home = scope->function ? NULL : "a function"; break;
    case STMT_REQUIRE: home = in_move || in_judge ? NULL : "a move or the judge block"; break;
    case STMT_GAIN:
    case STMT_GIVE:
    case STMT_AGAIN:
    case STMT_PART: home = in_move ? NULL : "a move"; break;
    case STMT_READ:
    case STMT_PRINT: home = in_judge ? NULL : "the judge block"; break;
    case STMT_ASSIGN:
    case STMT_APPEND:
    case STMT_DELETE:
    case STMT_IF:
    case STMT_FOR:
    case STMT_WHILE: break;
    }
    return !home ||
           TREE_FAIL(checker->tree, statement->place, "this statement belongs in %s", home);
}

static void check_statement(Checker *checker, Stmt *statement) {
    switch (statement->kind) {
    case STMT_ASSIGN: check_assignment(checker, statement); break;
    case STMT_DELETE: check_target(checker, statement->targets.at[0]); break;
    case STMT_IF: check_if(checker, statement); break;
    case STMT_FOR:
    case STMT_WHILE: check_loop(checker, statement); break;
    case STMT_RETURN:
        check_as(checker, statement->value, checker->scope->function->type,
                 "like the function's other results, this one");
        break;
    case STMT_REQUIRE: check_expr(checker, statement->value); break;
    case STMT_GAIN:
    case STMT_GIVE:
        check_number(checker, statement->value, "an amount");
        note_trait(&checker->rules->scoring_at, statement->place);
        checker->rules->has_gains = true;
        break;
    case STMT_AGAIN: note_trait(&checker->rules->again_at, statement->place); break;
    case STMT_PART: check_part(checker, statement); break;
    case STMT_READ: check_read(checker, statement); break;
    case STMT_PRINT:
        for (size_t i = 0; i < statement->values.count; i++)
            check_expr(checker, statement->values.at[i]);
        break;
    case STMT_APPEND: /* made only from a checked assignment */
    case STMT_BREAK:
    case STMT_CONTINUE: break;
    }
}

static void check_block(Checker *checker, Block block) {
    for (size_t i = 0; i < block.count && checker_descend(checker, block.at[i]->place); i++) {
        if (require_home(checker, block.at[i])) check_statement(checker, block.at[i]);
        checker->nesting--;
    }
}

void check_body(Checker *checker, Block *body) {
    Block whole = {0};
    declare_locals(checker, *body, &whole);
    for (size_t i = 0; i < body->count; i++) tree_add_statement(checker->tree, &whole, body->at[i]);
    *body = whole;
    check_block(checker, whole);
}
