#include "emit/script/entry.h"

#include "judge/read/layout.h"
#include "reduce/rewrite/usage.h"

static bool is_word(const Expr *expr, const char *word) {
    if (expr->kind != EXPR_LIST || !expr->is_text || expr->operands.count != strlen(word))
        return false;
    for (size_t i = 0; word[i]; i++)
        if (expr->operands.at[i]->number != word[i]) return false;
    return true;
}

bool expr_spells_truth(const Expr *expr) {
    if (expr->kind != EXPR_CONDITIONAL) return is_word(expr, "true") || is_word(expr, "false");
    return expr_spells_truth(expr->operands.at[1]) && expr_spells_truth(expr->operands.at[2]);
}

static bool is_of_kind(const Stmt *stmt, const void *kind) {
    return stmt->kind == *(const StmtKind *)kind;
}

static bool has(Stmt *stmt, StmtKind kind) {
    return block_has((Block){&stmt, 1}, is_of_kind, &kind);
}

static bool is_wide(Interval numbers) {
    return numbers.low < INT32_MIN || numbers.high > INT32_MAX;
}

static bool refuse(const Brief *brief, const Stmt *stmt, const char *cause) {
    return rules_fail(brief->context, brief->rules, stmt->place,
                      "one call of a method cannot stand for this: %s", cause);
}

/* Several values are returned as a line of text. */
static Shown shown_by(const Brief *brief, const Stmt *print) {
    const Expr *value = print->values.count == 1 ? print->values.at[0] : NULL;
    if (!value || value->depth > 1) return (Shown){.depth = 1, .is_text = true};
    if (expr_spells_truth(value)) return (Shown){.is_boolean = true};
    Extent extent = extent_of(&brief->extents, value);
    return (Shown){.depth = value->depth,
                   .is_text = value->depth && extent.looks & MAY_BE_TEXT,
                   .is_wide = is_wide(extent.number)};
}

/* Each way through the block must end at its only `print`. */
static bool find_result(const Brief *brief, Block block, const Stmt *owner, Shown *result) {
    while (block.count && block.at[block.count - 1]->kind == STMT_REQUIRE) block.count--;
    if (!block.count) return refuse(brief, owner, "it does not end with `print`");
    Stmt *last = block.at[block.count - 1];
    for (Stmt **stmt = block.at; *stmt != last; stmt++)
        if (has(*stmt, STMT_PRINT)) return refuse(brief, *stmt, "more is printed after it");
    if (last->kind == STMT_IF)
        return find_result(brief, last->body, last, result) &&
               find_result(brief, last->otherwise, last, result);
    if (last->kind != STMT_PRINT) return refuse(brief, last, "it does not end with one `print`");
    Shown own = shown_by(brief, last);
    if (result->name && (own.depth != result->depth || own.is_text != result->is_text ||
                         own.is_boolean != result->is_boolean))
        own = (Shown){.depth = 1, .is_text = true};
    own.is_wide |= result->is_wide;
    own.name = "answer";
    *result = own;
    return true;
}

static bool reads_plainly(const Brief *brief, Block block) {
    for (size_t i = 0; i < block.count; i++)
        if (block.at[i]->kind != STMT_READ && has(block.at[i], STMT_READ))
            return refuse(brief, block.at[i], "it reads more than once; read a list instead");
    return true;
}

static const ReadItem *list_of_length(const Layout *layout, const Variable *size, size_t *level) {
    for (*level = 0; *level < 2; ++*level)
        for (size_t i = 0; i < layout->item_count; i++) {
            const ReadItem *item = layout->items[i].item;
            const Expr *exact = *level < item->length_count ? item->lengths[*level].exact : NULL;
            if (exact && expr_is_variable(exact, size)) return item;
        }
    return NULL;
}

/* Sizes are arguments only if some of them cannot be read off the lists. */
static void find_arguments(const Brief *brief, const Layout *layout, Entry *entry) {
    bool takes_sizes = false;
    for (size_t i = 0; i < layout->item_count; i++) {
        Size *size = &entry->sizes[i];
        if (layout->items[i].role != ROLE_SIZE) continue;
        size->list = list_of_length(layout, layout->items[i].item->variable, &size->level);
        takes_sizes |=
            !size->list ||
            (size->level &&
             length_of(&brief->extents, size->list, (int)size->list->length_count).low < 1);
    }
    for (size_t i = 0; i < layout->item_count; i++) {
        const ReadItem *item = layout->items[i].item;
        if (takes_sizes) entry->sizes[i].list = NULL;
        if (layout->items[i].role == ROLE_CASES || entry->sizes[i].list) continue;
        entry->items[entry->count] = item;
        entry->arguments[entry->count++] =
            (Shown){item->variable->name, (int)item->length_count, item->domain.is_text,
                    .is_wide = is_wide(number_of(&brief->extents, item))};
    }
}

bool entry_find(const Brief *brief, Arena *arena, Entry *entry) {
    Context *context = brief->context;
    Block judge = brief->rules->judge;
    size_t room = brief->rules->read_item_count + 1;
    *entry = (Entry){.body = judge};
    const Stmt *owner = judge.at[judge.count - 1];
    for (size_t i = 0; i < judge.count; i++) {
        Stmt *stmt = judge.at[i];
        if ((stmt->kind != STMT_FOR && stmt->kind != STMT_WHILE) || !has(stmt, STMT_READ) ||
            !has(stmt, STMT_PRINT))
            continue;
        *entry = (Entry){{judge.at, i}, .body = stmt->body};
        owner = stmt;
    }
    entry->items = arena_new(context, arena, room, sizeof *entry->items);
    entry->arguments = arena_new(context, arena, room, sizeof *entry->arguments);
    entry->sizes = arena_new(context, arena, room, sizeof *entry->sizes);
    Layout layout;
    if (layout_find(context, brief->rules, &layout) && context_ok(context) &&
        reads_plainly(brief, entry->setup) && reads_plainly(brief, entry->body) &&
        find_result(brief, entry->body, owner, &entry->result))
        find_arguments(brief, &layout, entry);
    layout_free(context, &layout);
    return context_ok(context);
}
