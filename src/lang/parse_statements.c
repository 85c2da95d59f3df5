/* Statements and blocks. Their words are not reserved: a line that assigns is an assignment,
 * whatever its first name. */
#include "lang/parser.h"

static bool ends_statement(const Token *token) {
    return token->kind <= TOKEN_DEDENT || token_is(token, ";");
}

static bool sees_assignment(const Parser *parser) {
    int brackets = 0;
    for (size_t ahead = 0; !ends_statement(parser_peek(parser, ahead)); ahead++) {
        const Token *token = parser_peek(parser, ahead);
        brackets += token_is(token, "(") || token_is(token, "[") || token_is(token, "{");
        brackets -= token_is(token, ")") || token_is(token, "]") || token_is(token, "}");
        if (!brackets &&
            (token_is(token, "=") || augmented_operation(token->spelling) != EXPR_NUMBER))
            return true;
    }
    return false;
}

/* expressions = expression {"," expression} */
static Exprs parse_expressions(Parser *parser) {
    Exprs exprs = {0};
    do tree_add_expr(parser->tree, &exprs, parse_expression(parser));
    while (parser_accept(parser, ","));
    return exprs;
}

static Expr *as_one_value(Tree *tree, Exprs values) {
    if (!tree_ok(tree)) return NULL;
    if (values.count == 1) return values.at[0];
    Expr *list = tree_leaf(tree, EXPR_LIST, values.at[0]->place);
    for (size_t i = 0; i < values.count; i++) list = tree_add_operand(tree, list, values.at[i]);
    return list;
}

static bool require_target(Tree *tree, Expr *target) {
    if (!tree_ok(tree)) return false;
    if (target->kind == EXPR_SLICE)
        return TREE_FAIL(tree, target->place,
                         "a slice cannot be changed; write `a = a[:i] + new + a[j:]`");
    return tree_target_root(target) ||
           TREE_FAIL(tree, target->place, "only a variable or an element of one can be changed");
}

/* Adds one pair of a target and a value for each target. */
static void pair_up(Tree *tree, Stmt *assignment, Exprs targets, Exprs values) {
    if (!tree_ok(tree)) return;
    if (targets.count > 1 && values.count > 1 && targets.count != values.count)
        TREE_FAIL(tree, assignment->place, "%zu targets are given %zu values", targets.count,
                  values.count);
    for (size_t i = 0; i < targets.count && require_target(tree, targets.at[i]); i++) {
        Expr *value = targets.count == values.count ? tree_copy_expr(tree, values.at[i])
                      : targets.count == 1 ? tree_copy_expr(tree, as_one_value(tree, values))
                                           : unpacked_element(tree, values.at[0], i, targets.count);
        tree_add_expr(tree, &assignment->targets, targets.at[i]);
        tree_add_expr(tree, &assignment->values, value);
    }
}

/* assignment = expressions "=" {expressions "="} expressions | target "+=" expression */
static Stmt *parse_assignment(Parser *parser) {
    Tree *tree = parser->tree;
    Stmt *assignment = tree_statement(tree, STMT_ASSIGN, parser_peek(parser, 0)->place);
    Exprs first = parse_expressions(parser);
    ExprKind operation = augmented_operation(parser_peek(parser, 0)->spelling);
    if (operation != EXPR_NUMBER && first.count == 1 && require_target(tree, first.at[0])) {
        const Token *sign = parser_take(parser);
        Expr *operand = parse_expression(parser);
        Expr *value =
            tree_binary(tree, operation, sign->place, tree_copy_expr(tree, first.at[0]), operand);
        if (!value) return NULL;
        value->name = sign->spelling;
        assignment->targets = first;
        tree_add_expr(tree, &assignment->values, value);
        return assignment;
    }
    Exprs *sides = NULL;
    size_t side_count = 0;
    if (!parser_sees(parser, "=")) parser_expected(parser, "`=`");
    Exprs last = first;
    while (parser_accept(parser, "=") && TREE_PUSH(tree, sides, side_count, last))
        last = parse_expressions(parser);
    for (size_t i = 0; i < side_count; i++) pair_up(tree, assignment, sides[i], last);
    return assignment;
}

static const struct {
    const char *word;
    StmtKind kind;
} simple_statements[] = {
    {"break", STMT_BREAK},   {"continue", STMT_CONTINUE}, {"again", STMT_AGAIN},
    {"return", STMT_RETURN}, {"require", STMT_REQUIRE},   {"gain", STMT_GAIN},
    {"give", STMT_GIVE},     {"del", STMT_DELETE},        {"part", STMT_PART},
    {"print", STMT_PRINT},   {"read", STMT_READ}};

static Exprs parse_print_items(Parser *parser) {
    if (ends_statement(parser_peek(parser, 0))) return (Exprs){0};
    const Token *first = parser_peek(parser, 0);
    Exprs items = parse_expressions(parser);
    if (!tree_ok(parser->tree)) return items;
    const Expr *item = items.at[0];
    bool is_python_call = token_is(first, "(") && items.count == 1 && item->kind == EXPR_LIST &&
                          item->place.line == first->place.line &&
                          item->place.column == first->place.column;
    return is_python_call ? item->operands : items;
}

/* `print one of lines` prints `lines[:1]`. */
static void parse_choice(Parser *parser, Stmt *print) {
    Tree *tree = parser->tree;
    parser_take(parser), parser_take(parser);
    print->is_choice = true;
    Expr *first = tree_unary(tree, EXPR_SLICE, print->place, parse_expression(parser));
    Expr *ends[] = {NULL, tree_number(tree, 1, print->place), NULL};
    for (size_t i = 0; first && i < COUNT_OF(ends); i++)
        (void)TREE_PUSH(tree, first->operands.at, first->operands.count, ends[i]);
    tree_add_expr(tree, &print->values, first);
}

static Stmt *parse_after_word(Parser *parser, StmtKind kind, Place place) {
    Tree *tree = parser->tree;
    Stmt *statement = tree_statement(tree, kind, place);
    if (!statement) return NULL;
    switch (kind) {
    case STMT_RETURN: statement->value = as_one_value(tree, parse_expressions(parser)); break;
    case STMT_REQUIRE:
    case STMT_GAIN:
    case STMT_GIVE: statement->value = parse_expression(parser); break;
    case STMT_PRINT:
        if (parser_sees(parser, "one") && token_is(parser_peek(parser, 1), "of"))
            parse_choice(parser, statement);
        else
            statement->values = parse_print_items(parser);
        break;
    case STMT_PART:
        parser_expect(parser, "(");
        statement->values = parse_expressions(parser);
        parser_expect(parser, ")");
        break;
    case STMT_DELETE: {
        Expr *target = parse_postfix(parser);
        if (require_target(tree, target) && target->kind != EXPR_INDEX)
            TREE_FAIL(tree, target->place, "`del` removes one element: `del a[i]`");
        tree_add_expr(tree, &statement->targets, target);
        break;
    }
    case STMT_READ: return parse_read(parser, place);
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_AGAIN:
    case STMT_ASSIGN: /* this and the rest are not among the simple statements */
    case STMT_APPEND:
    case STMT_IF:
    case STMT_FOR:
    case STMT_WHILE: break;
    }
    return statement;
}

static void refuse_statement(Parser *parser) {
    const Token *token = parser_peek(parser, 0), *next = parser_peek(parser, 1);
    Suggestion suggestion = {.wanted = token->spelling};
    for (size_t i = 0; i < COUNT_OF(simple_statements); i++)
        suggestion_offer(&suggestion, simple_statements[i].word);
    bool is_step = (token_is(next, "+") || token_is(next, "-")) &&
                   token_is(parser_peek(parser, 2), next->spelling);
    if (!token_is_name(token))
        parser_expected(parser, "a statement");
    else if (is_step)
        TREE_FAIL(parser->tree, next->place, "write `%s %s= 1`", token->spelling, next->spelling);
    else if (suggestion.nearest)
        TREE_FAIL(parser->tree, token->place, "unknown statement `%s`; did you mean `%s`?",
                  token->spelling, suggestion.nearest);
    else
        TREE_FAIL(parser->tree, token->place,
                  "this statement does nothing; to assign, write `%s = ...`", token->spelling);
}

/* simple = assignment | "pass" | word ... */
static void parse_simple(Parser *parser, Block *block) {
    const Token *first = parser_peek(parser, 0), *second = parser_peek(parser, 1);
    bool is_word = !token_is_name(first) || second->kind == TOKEN_NAME || !sees_assignment(parser);
    if (is_word && parser_accept(parser, "pass")) return;
    for (size_t i = 0; is_word && i < COUNT_OF(simple_statements); i++)
        if (parser_accept(parser, simple_statements[i].word)) {
            Stmt *statement = parse_after_word(parser, simple_statements[i].kind, first->place);
            tree_add_statement(parser->tree, block, statement);
            return;
        }
    if (is_word)
        refuse_statement(parser);
    else
        tree_add_statement(parser->tree, block, parse_assignment(parser));
}

/* line = simple {";" simple} [";"] NEWLINE */
static void parse_line(Parser *parser, Block *block) {
    do parse_simple(parser, block);
    while (parser_accept(parser, ";") && parser_peek(parser, 0)->kind != TOKEN_NEWLINE);
    if (!parser_accept_kind(parser, TOKEN_NEWLINE)) parser_expected(parser, "the end of the line");
}

/* conditional = ("if" | "elif") expression block [conditional | "else" block] */
static Stmt *parse_if(Parser *parser) {
    Stmt *statement = tree_statement(parser->tree, STMT_IF, parser_take(parser)->place);
    if (!statement) return NULL;
    statement->value = parse_expression(parser);
    statement->body = parse_block(parser);
    if (parser_sees(parser, "elif")) {
        parser_descend(parser);
        tree_add_statement(parser->tree, &statement->otherwise, parse_if(parser));
        parser->nesting--;
    } else if (parser_accept(parser, "else")) {
        if (parser_sees(parser, "if"))
            TREE_FAIL(parser->tree, parser->next[-1].place, "write `elif` in place of `else if`");
        statement->otherwise = parse_block(parser);
    }
    return statement;
}

/* while = "while" expression block */
static Stmt *parse_while(Parser *parser) {
    Stmt *statement = tree_statement(parser->tree, STMT_WHILE, parser_take(parser)->place);
    if (!statement) return NULL;
    statement->value = parse_expression(parser);
    statement->body = parse_block(parser);
    return statement;
}

/* for = "for" names expressions block. The steps that only bind a name have no body that `break`
 * could be in. */
static void parse_for(Parser *parser, Block *block) {
    Tree *tree = parser->tree;
    Place place = parser_take(parser)->place;
    Exprs names = parse_loop_names(parser);
    if (!tree_ok(tree)) return;
    LoopSteps steps = loop_steps(tree, names, as_one_value(tree, parse_expressions(parser)));
    for (size_t i = 0; i < steps.names.count; i++) {
        Stmt *loop = tree_statement(tree, STMT_FOR, place);
        if (!tree_add_statement(tree, block, loop)) return;
        tree_add_expr(tree, &loop->targets, steps.names.at[i]);
        loop->value = steps.sources.at[i];
        if (i == steps.running) block = &loop->body;
    }
    Block body = parse_block(parser);
    for (size_t i = 0; i < body.count; i++) tree_add_statement(tree, block, body.at[i]);
}

/* block = ":" (line | NEWLINE INDENT {conditional | while | for | line} DEDENT) */
Block parse_block(Parser *parser) {
    Block block = {0};
    Tree *tree = parser->tree;
    parser_expect(parser, ":");
    if (!parser_accept_kind(parser, TOKEN_NEWLINE)) {
        if (parser_sees(parser, "if") || parser_sees(parser, "for") || parser_sees(parser, "while"))
            TREE_FAIL(tree, parser->next->place, "start `%s` on an indented line of its own",
                      parser->next->spelling);
        parse_line(parser, &block);
        return block;
    }
    if (!parser_accept_kind(parser, TOKEN_INDENT)) parser_expected(parser, "an indented block");
    while (tree_ok(tree) && !parser_accept_kind(parser, TOKEN_DEDENT)) {
        if (parser_sees(parser, "if"))
            tree_add_statement(tree, &block, parse_if(parser));
        else if (parser_sees(parser, "while"))
            tree_add_statement(tree, &block, parse_while(parser));
        else if (parser_sees(parser, "for"))
            parse_for(parser, &block);
        else
            parse_line(parser, &block);
    }
    return block;
}
