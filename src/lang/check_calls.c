/* Calls of the file's own functions and of the built-in ones. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "lang/checker.h"

typedef enum {
    NUMBER_TO_NUMBER,
    NUMBER_TO_NUMBERS,
    NUMBERS_TO_NUMBER, /* one list, or several numbers */
    VALUES_TO_VALUE,   /* one list, or several values */
    LIST_TO_NUMBER,
    LIST_TO_LIST
} Signature;

static const struct {
    const char *name;
    Builtin builtin;
    Signature signature;
} builtins[] = {{"len", BUILTIN_LEN, LIST_TO_NUMBER},
                {"sum", BUILTIN_SUM, NUMBERS_TO_NUMBER},
                {"xor", BUILTIN_XOR, NUMBERS_TO_NUMBER},
                {"gcd", BUILTIN_GCD, NUMBERS_TO_NUMBER},
                {"min", BUILTIN_MIN, VALUES_TO_VALUE},
                {"max", BUILTIN_MAX, VALUES_TO_VALUE},
                {"any", BUILTIN_ANY, NUMBERS_TO_NUMBER},
                {"all", BUILTIN_ALL, NUMBERS_TO_NUMBER},
                {"mex", BUILTIN_MEX, NUMBERS_TO_NUMBER},
                {"sorted", BUILTIN_SORTED, LIST_TO_LIST},
                {"reversed", BUILTIN_REVERSED, LIST_TO_LIST},
                {"text", BUILTIN_TEXT, LIST_TO_LIST},
                {"abs", BUILTIN_ABS, NUMBER_TO_NUMBER},
                {"isqrt", BUILTIN_ISQRT, NUMBER_TO_NUMBER},
                {"popcount", BUILTIN_POPCOUNT, NUMBER_TO_NUMBER},
                {"isprime", BUILTIN_ISPRIME, NUMBER_TO_NUMBER},
                {"divisors", BUILTIN_DIVISORS, NUMBER_TO_NUMBERS},
                {"digits", BUILTIN_DIGITS, NUMBER_TO_NUMBERS}};

static bool require_arguments(Checker *checker, const Expr *call, size_t count) {
    if (call->keyword_count)
        return TREE_FAIL(checker->tree, call->keywords[0].place, "`%s` takes no keyword arguments",
                         call->name);
    return call->operands.count == count ||
           TREE_FAIL(checker->tree, call->place, "`%s` takes %zu argument%s, but is given %zu",
                     call->name, count, count == 1 ? "" : "s", call->operands.count);
}

static void gather_into_list(Tree *tree, Expr *call) {
    Expr *list = tree_leaf(tree, EXPR_LIST, call->place);
    if (!list) return;
    list->operands = call->operands;
    call->operands = (Exprs){0};
    tree_add_expr(tree, &call->operands, list);
}

static Type *check_builtin(Checker *checker, Expr *call, Builtin builtin, Signature signature) {
    Tree *tree = checker->tree;
    if (call->operands.count > 1 &&
        (signature == NUMBERS_TO_NUMBER || signature == VALUES_TO_VALUE))
        gather_into_list(tree, call);
    if (!tree_ok(tree) || !require_arguments(checker, call, 1)) return NULL;
    call->kind = EXPR_BUILTIN;
    call->builtin = builtin;
    Expr *operand = call->operands.at[0];
    char what[48];
    snprintf(what, sizeof what, "the argument of `%s`", call->name);
    switch (signature) {
    case NUMBER_TO_NUMBER: check_number(checker, operand, what); return NULL;
    case NUMBER_TO_NUMBERS: check_number(checker, operand, what); return type_wrap(tree, NULL, 1);
    case NUMBERS_TO_NUMBER: check_as(checker, operand, type_wrap(tree, NULL, 1), what); return NULL;
    case VALUES_TO_VALUE: return check_elements(checker, operand, what);
    case LIST_TO_NUMBER: check_elements(checker, operand, what); return NULL;
    default: check_elements(checker, operand, what); return operand->type;
    }
}

/* indices(a) is 0..len(a)-1. */
static Type *check_indices(Checker *checker, Expr *call) {
    Tree *tree = checker->tree;
    if (!require_arguments(checker, call, 1)) return NULL;
    check_elements(checker, call->operands.at[0], "the argument of `indices`");
    Expr *length = tree_builtin(tree, BUILTIN_LEN, call->operands.at[0]);
    Expr *last =
        tree_binary(tree, EXPR_SUBTRACT, call->place, length, tree_number(tree, 1, call->place));
    Expr *range =
        tree_binary(tree, EXPR_RANGE, call->place, tree_number(tree, 0, call->place), last);
    if (range) *call = *range;
    return type_wrap(tree, NULL, 1);
}

Function *check_function(Checker *checker, const Function *definition, const Exprs *arguments) {
    Tree *tree = checker->tree;
    Rules *rules = checker->rules;
    if (rules->function_count == NAME_LIMIT)
        TREE_FAIL(tree, definition->place, "functions are used with more than %d sets of types",
                  NAME_LIMIT);
    Function *function = tree_new(tree, sizeof *function);
    if (!function) return NULL;
    *function = (Function){.name = definition->name,
                           .place = definition->place,
                           .index = rules->function_count,
                           .parameter_count = definition->parameter_count,
                           .body = tree_copy_block(tree, definition->body),
                           .type = type_unknown(tree)};
    if (!TREE_PUSH(tree, rules->functions, rules->function_count, function)) return NULL;
    Scope scope = {.kind = SCOPE_FUNCTION, .function = function, .definition = definition};
    scope_enter(checker, &scope);
    for (size_t i = 0; i < definition->parameter_count; i++) {
        const Variable *written = definition->locals.at[i];
        scope_declare_argument(checker,
                               tree_variable(tree, VARIABLE_LOCAL, written->name, written->place),
                               arguments ? arguments->at[i]->type : type_unknown(tree));
    }
    check_body(checker, &function->body);
    scope_leave(checker);
    return tree_ok(tree) ? function : NULL;
}

static bool suits(const Function *function, const Exprs *arguments, bool must_be_known) {
    for (size_t i = 0; i < arguments->count; i++) {
        Type *parameter = function->locals.at[i]->inference->type, *given = arguments->at[i]->type;
        if (!type_can_unify(parameter, given)) return false;
        if (must_be_known && !(type_is_known(parameter) && type_is_known(given))) return false;
    }
    return true;
}

/* A recursive call joins the copy that is being checked; another reuses a copy only when the
 * types are certain, so that one caller's `[]` does not decide another's. */
static Function *find_copy(Checker *checker, const Function *definition, const Exprs *arguments) {
    for (const Scope *scope = checker->scope; scope; scope = scope->caller)
        if (scope->definition == definition && suits(scope->function, arguments, false))
            return scope->function;
    for (size_t i = 0; i < checker->rules->function_count; i++) {
        Function *function = checker->rules->functions[i];
        if (function->name == definition->name && suits(function, arguments, true)) return function;
    }
    return NULL;
}

static Type *check_own_call(Checker *checker, Expr *call, const Function *definition) {
    if (!require_arguments(checker, call, definition->parameter_count)) return NULL;
    for (size_t i = 0; i < call->operands.count; i++) check_expr(checker, call->operands.at[i]);
    if (!tree_ok(checker->tree)) return NULL;
    Function *function = find_copy(checker, definition, &call->operands);
    if (!function) function = check_function(checker, definition, &call->operands);
    if (!function) return NULL;
    for (size_t i = 0; i < call->operands.count; i++)
        require_type(checker, call->operands.at[i], function->locals.at[i]->inference->type,
                     "this argument");
    call->function = function;
    return function->type;
}

static void refuse_call(Checker *checker, const Expr *call) {
    static const char *const from_python[][2] = {
        {"range", "write `lo..hi`, which includes both ends"},
        {"enumerate", "write `for i in indices(a)`"},
        {"zip", "write `for i in indices(a)`"},
        {"pow", "write `a ** b`"},
        {"sqrt", "write `isqrt`"},
        {"ord", "'a' is already a character's code"},
        {"str", "write f\"{x}\""}};
    Tree *tree = checker->tree;
    for (size_t i = 0; i < COUNT_OF(from_python); i++)
        if (strcmp(call->name, from_python[i][0]) == 0)
            TREE_FAIL(tree, call->place, "there is no function `%s`; %s", call->name,
                      from_python[i][1]);
    Suggestion suggestion = {.wanted = call->name};
    for (size_t i = 0; i < tree->definition_count; i++)
        suggestion_offer(&suggestion, tree->definitions[i]->name);
    for (size_t i = 0; i < COUNT_OF(builtins); i++) suggestion_offer(&suggestion, builtins[i].name);
    for (size_t i = 0; query_name(i); i++) suggestion_offer(&suggestion, query_name(i));
    suggestion_offer(&suggestion, "indices");
    if (suggestion.nearest)
        TREE_FAIL(tree, call->place, "there is no function `%s`; did you mean `%s`?", call->name,
                  suggestion.nearest);
    TREE_FAIL(tree, call->place, "there is no function `%s`", call->name);
}

Type *check_call(Checker *checker, Expr *call) {
    Tree *tree = checker->tree;
    for (size_t i = 0; i < tree->definition_count; i++)
        if (strcmp(tree->definitions[i]->name, call->name) == 0)
            return check_own_call(checker, call, tree->definitions[i]);
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(builtins[i].name, call->name) == 0)
            return check_builtin(checker, call, builtins[i].builtin, builtins[i].signature);
    if (strcmp(call->name, "indices") == 0) return check_indices(checker, call);
    if (!check_query(checker, call)) refuse_call(checker, call);
    return call->type;
}
