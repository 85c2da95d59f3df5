/* Domains, and the `read` statement. */
#include "lang/parser.h"

/* After an open end, `total 50` is a clause, but `total` alone or `total - 1` is a variable. */
static bool sees_clause(const Parser *parser) {
    const Token *after = parser_peek(parser, 1);
    if (!token_starts_expression(after)) return false;
    if (parser_sees(parser, "until")) return true;
    return parser_sees(parser, "total") && !token_is(after, "until") && !token_is(after, "total") &&
           (after->kind != TOKEN_SYMBOL || token_is(after, "("));
}

static Expr *parse_upper_end(Parser *parser) {
    bool is_open = !token_starts_expression(parser_peek(parser, 0)) || sees_clause(parser);
    return is_open ? NULL : parse_arithmetic(parser);
}

/* domain = [arithmetic] ".." [arithmetic] | arithmetic */
Domain parse_domain(Parser *parser) {
    Expr *first = parser_sees(parser, "..") ? NULL : parse_arithmetic(parser);
    if (parser_accept(parser, "..")) return (Domain){.low = first, .high = parse_upper_end(parser)};
    if (first && first->kind == EXPR_RANGE)
        return (Domain){.low = first->operands.at[0], .high = first->operands.at[1]};
    return (Domain){.members = first};
}

/* length = "[" [domain] "]" */
static ReadLength parse_length(Parser *parser) {
    Domain range = parser_sees(parser, "]") ? (Domain){0} : parse_domain(parser);
    parser_expect(parser, "]");
    return (ReadLength){.exact = range.members, .low = range.low, .high = range.high};
}

static void read_as_words(Tree *tree, ReadItem *item) {
    const Expr *list = item->domain.members;
    if (!list || list->kind != EXPR_LIST || !list->operands.count) return;
    for (size_t i = 0; i < list->operands.count; i++)
        if (list->operands.at[i]->kind != EXPR_LIST || !list->operands.at[i]->is_text) return;
    if (item->length_count)
        TREE_FAIL(tree, item->place, "a choice of words is read one at a time, in a loop");
    Expr *letters = tree_leaf(tree, EXPR_LIST, list->place);
    int64_t shortest = INT64_MAX, longest = 0;
    for (size_t i = 0; letters && i < list->operands.count; i++) {
        Exprs word = list->operands.at[i]->operands;
        if ((int64_t)word.count < shortest) shortest = (int64_t)word.count;
        if ((int64_t)word.count > longest) longest = (int64_t)word.count;
        for (size_t k = 0; k < word.count; k++) {
            if (word.at[k]->number <= ' ') shortest = 0;
            letters = tree_add_operand(tree, letters, tree_copy_expr(tree, word.at[k]));
        }
    }
    if (!shortest) TREE_FAIL(tree, list->place, "a word to choose cannot be empty or have a space");
    if (!tree_ok(tree) || !letters) return;
    letters->is_text = true;
    item->words = list->operands;
    item->domain.members = letters;
    ReadLength length = {NULL, tree_number(tree, shortest, list->place),
                         tree_number(tree, longest, list->place)};
    (void)TREE_PUSH(tree, item->lengths, item->length_count, length);
}

/* item = {"distinct" | "sorted" | "tree"} name {length} ["in" domain] ["total" arithmetic] */
static ReadItem parse_item(Parser *parser) {
    Tree *tree = parser->tree;
    ReadItem item = {.index = tree->rules->read_item_count++};
    while (token_is_name(parser_peek(parser, 1))) {
        if (parser_accept(parser, "distinct"))
            item.is_distinct = true;
        else if (parser_accept(parser, "sorted"))
            item.is_sorted = true;
        else if (parser_accept(parser, "tree"))
            item.is_tree = true;
        else
            break;
    }
    item.place = parser_peek(parser, 0)->place;
    const char *name = parser_expect_name(parser, "the name of a variable to read");
    item.variable = tree_variable(tree, VARIABLE_LOCAL, name, item.place);
    while (parser_accept(parser, "[")) {
        ReadLength length = parse_length(parser);
        if (!TREE_PUSH(tree, item.lengths, item.length_count, length)) break;
    }
    if (parser_accept(parser, "in")) item.domain = parse_domain(parser);
    read_as_words(tree, &item);
    if (parser_accept(parser, "total")) item.total = parse_arithmetic(parser);
    if ((item.is_distinct || item.is_sorted) && !item.length_count)
        TREE_FAIL(tree, item.place, "only a list can be `distinct` or `sorted`: `%s[n]`", name);
    if (item.is_tree && (item.length_count != 2 || !item.domain.low || !item.domain.high))
        TREE_FAIL(tree, item.place, "a tree is read as `read tree %s[n-1][2] in 1..n`", name);
    return item;
}

/* read = "read" item {"," item} ["until" unary {[","] unary}] */
Stmt *parse_read(Parser *parser, Place place) {
    Tree *tree = parser->tree;
    Stmt *read = tree_statement(tree, STMT_READ, place);
    do {
        ReadItem item = parse_item(parser);
        if (!TREE_PUSH(tree, read->items, read->item_count, item)) return NULL;
    } while (parser_accept(parser, ","));
    if (!parser_accept(parser, "until")) return read;
    do tree_add_expr(tree, &read->values, parse_unary(parser));
    while (parser_accept(parser, ",") || token_starts_expression(parser_peek(parser, 0)));
    if (read->values.count > read->item_count)
        TREE_FAIL(tree, place, "`until` has %zu values, but only %zu are read", read->values.count,
                  read->item_count);
    return read;
}
