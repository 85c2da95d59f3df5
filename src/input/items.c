#include "input/items.h"

const Variable *settable_variable(const Rules *rules, size_t index) {
    if (index < rules->params.count) return rules->params.at[index];
    index -= rules->params.count;
    return index < rules->state.count ? rules->state.at[index] : NULL;
}

static bool join_words(Context *context, const char *const *words, size_t count,
                       Characters *joined) {
    Characters word = {0};
    for (size_t i = 0; i < count; i++) {
        if (!text_decode(context, "the position", words[i], strlen(words[i]), &word) ||
            !VECTOR_RESERVE(context, *joined, joined->count + word.count + 1))
            break;
        memcpy(joined->at + joined->count, word.at, word.count * sizeof *word.at);
        joined->count += word.count;
        joined->at[joined->count++] = WORD_BREAK;
    }
    memory_free(context, word.at);
    return context_ok(context);
}

static bool skip_lengths(Scanner *scanner) {
    uint32_t mark = scanner_peek(scanner, 0), digit = scanner_peek(scanner, 1);
    if ((mark != ':' && mark != '[') || digit < '0' || digit > '9') return false;
    for (uint32_t c; (c = scanner_peek(scanner, 0)) && c != '=' && !is_blank(c);) scanner->at++;
    return true;
}

static bool at_name(Scanner ahead) {
    if (!scanner_skip_name(&ahead)) return false;
    skip_lengths(&ahead);
    return scanner_skip_blanks(&ahead) == '=';
}

static bool at_lone_plus(const Scanner *scanner) {
    return scanner_peek(scanner, 0) == '+' && is_blank(scanner_peek(scanner, 1));
}

/* Whether the value before the cursor cannot go on. */
static bool at_next_item(Scanner ahead) {
    return !scanner_skip_blanks(&ahead) || at_lone_plus(&ahead) || at_name(ahead);
}

static bool reject_name(Context *context, const Rules *rules, const char *name) {
    Suggestion suggestion = {.wanted = name};
    const Variable *variable;
    for (size_t i = 0; (variable = settable_variable(rules, i)); i++)
        suggestion_offer(&suggestion, variable->name);
    suggestion_offer(&suggestion, "turn");
    context_fail(context, ZM_INVALID, "the game has no param or state variable `%.60s`", name);
    if (suggestion.nearest && strlen(name) > 2) {
        context_add_detail(context, "; did you mean `%s`?", suggestion.nearest);
        return false;
    }
    for (size_t i = 0; (variable = settable_variable(rules, i)); i++)
        context_add_detail(context, "%s%s", i ? ", " : "; it has ", variable->name);
    return false;
}

/* A problem's page has names of its own. Where a list follows one, and the game needs only one
 * list, that is meant. */
static const Variable *pasted_list(const Scanner *scanner, const Rules *rules) {
    const Variable *variable, *only = NULL;
    const uint32_t *at = scanner->at;
    while (at < scanner->end && (*at == ' ' || *at == '=' || *at == WORD_BREAK)) at++;
    for (size_t i = 0; (variable = settable_variable(rules, i)); i++) {
        if (!variable->depth || variable->value) continue;
        if (only) return NULL;
        only = variable;
    }
    return at < scanner->end && at > scanner->at && (*at == '[' || closing_quote(*at)) ? only
                                                                                       : NULL;
}

static bool read_name(Scanner *scanner, const Rules *rules, Item *item) {
    const uint32_t *start = scanner->at;
    scanner_skip_name(scanner);
    Text name = {0};
    if (scanner_text_since(scanner, start, &name)) {
        const Variable *variable;
        for (size_t i = 0; (variable = settable_variable(rules, i)); i++)
            if (strcmp(variable->name, name.at) == 0) item->variable = variable;
        item->is_turn = !item->variable && strcmp(name.at, "turn") == 0;
        if (!item->variable && !item->is_turn) item->variable = pasted_list(scanner, rules);
        if (!item->variable && !item->is_turn) reject_name(scanner->context, rules, name.at);
    }
    memory_free(scanner->context, name.at);
    const uint32_t *after_name = scanner->at;
    if (skip_lengths(scanner)) item->lengths = after_name;
    scanner_skip_blanks(scanner);
    scanner->at++;
    return context_ok(scanner->context);
}

static void skip_word(Scanner *scanner) {
    while (scanner_peek(scanner, 0) && *scanner->at != WORD_BREAK) scanner->at++;
}

static void skip_quotation(Scanner *scanner) {
    uint32_t closer = closing_quote(*scanner->at++);
    while (scanner->at < scanner->end && !scanner_take(scanner, closer))
        scanner->at += *scanner->at == '\\' && scanner_peek(scanner, 1) ? 2 : 1;
}

static bool at_dots(const Scanner *scanner) {
    return scanner_peek(scanner, 0) == '.' && scanner_peek(scanner, 1) == '.';
}

/* A value runs to white space that is outside brackets and quotes and not beside a comma. */
static void skip_value(Scanner *scanner) {
    size_t open_brackets = 0;
    for (uint32_t c; (c = scanner_peek(scanner, 0));) {
        if (closing_quote(c)) {
            skip_quotation(scanner);
            continue;
        }
        if (!open_brackets && is_blank(c)) {
            Scanner ahead = *scanner;
            if (!is_comma(scanner_skip_blanks(&ahead))) return;
            scanner->at = ahead.at;
            continue;
        }
        scanner->at++;
        if (closing_bracket(c)) open_brackets++;
        if (open_brackets && is_closing_bracket(c)) open_brackets--;
        if (open_brackets || !is_comma(c)) continue;
        if (at_next_item(*scanner)) {
            scanner->at--;
            return;
        }
        scanner_skip_blanks(scanner);
    }
}

/* Lets `1 .. 5` be one value. */
static void skip_spaced_range(Scanner *scanner) {
    Scanner ahead = *scanner;
    scanner_skip_blanks(&ahead);
    if (!at_dots(&ahead) || !is_blank(scanner_peek(&ahead, 2))) return;
    ahead.at += 2;
    if (at_next_item(ahead)) return;
    scanner_skip_blanks(&ahead);
    skip_value(&ahead);
    scanner->at = ahead.at;
}

static bool is_word_variable(const Variable *variable) {
    return variable && variable->depth == 1 && holds_text(variable);
}

/* Whether the value is taken as it stands, up to the end of its word. */
static bool is_verbatim(const Rules *rules, const Item *item, uint32_t first) {
    if (first == '@') return true;
    if (!closing_bracket(first) && !closing_quote(first))
        return is_word_variable(item->variable) ||
               (item->lengths && item->variable && holds_text(item->variable));
    const Variable *variable;
    for (size_t i = 0; (variable = settable_variable(rules, i)); i++)
        if ((!item->variable || item->variable == variable) && is_word_variable(variable) &&
            is_own_character(variable, first))
            return true;
    return false;
}

static bool read_item(Scanner *scanner, const Rules *rules, Item *item) {
    if (at_name(*scanner)) {
        if (!read_name(scanner, rules, item)) return false;
        bool is_word = is_word_variable(item->variable);
        if (is_word && scanner_peek(scanner, 0) == WORD_BREAK && !is_blank(scanner->at[-2])) {
            item->start = item->end = scanner->at; /* `s=` is empty text */
            return true;
        }
        if (!scanner_skip_blanks(scanner) || (!is_word && at_next_item(*scanner)))
            return context_fail(scanner->context, ZM_INVALID, "%s has no value after its `=`",
                                item->variable ? item->variable->name : "turn");
    }
    item->start = scanner->at;
    if (is_verbatim(rules, item, *scanner->at)) {
        skip_word(scanner);
    } else {
        skip_value(scanner);
        if (!item->variable || !holds_text(item->variable)) skip_spaced_range(scanner);
    }
    item->end = scanner->at;
    while (item->end > item->start && is_blank(item->end[-1])) item->end--;
    if (item->end == item->start) return scanner_reject(scanner, "has no value before it");
    if (is_comma(scanner_peek(scanner, 0))) scanner->at++;
    return true;
}

static bool reject_empty_component(Context *context) {
    return context_fail(context, ZM_INVALID, "a `+` needs a component on each side, as in 5 + 7");
}

/* A problem page puts `Input:` before an example's named values. */
static void skip_label(Scanner *scanner) {
    Scanner ahead = *scanner;
    scanner_skip_blanks(&ahead);
    if (scanner_skip_name(&ahead) && scanner_take(&ahead, ':') && scanner_skip_blanks(&ahead) &&
        at_name(ahead))
        *scanner = ahead;
}

bool items_split(Context *context, const Rules *rules, const char *const *words, size_t count,
                 Items *items) {
    *items = (Items){.component_count = 1};
    if (!count) return true;
    if (!join_words(context, words, count, &items->characters)) return false;
    Scanner scanner = scanner_over(context, &items->characters);
    skip_label(&scanner);
    bool component_is_empty = true;
    while (scanner_skip_blanks(&scanner)) {
        if (at_lone_plus(&scanner)) {
            if (component_is_empty) return reject_empty_component(context);
            scanner.at++;
            items->component_count++;
            component_is_empty = true;
            continue;
        }
        Item item = {.component = items->component_count - 1};
        if (!read_item(&scanner, rules, &item) || !VECTOR_PUSH(context, items->list, item))
            return false;
        component_is_empty = false;
    }
    return items->component_count == 1 || !component_is_empty || reject_empty_component(context);
}

void items_free(Context *context, Items *items) {
    MEMORY_FREE(context, items->characters.at, items->list.at);
}
