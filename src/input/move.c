/* move: (integer ':')? name ('(' arguments ')' | arguments) */
#include "input/literal.h"
#include "input/setup.h"

static bool read_component(Scanner *scanner, size_t *component_number) {
    uint32_t first = scanner_skip_blanks(scanner);
    if (first < '0' || first > '9') return true;
    const Scanner start = *scanner;
    int64_t number = 0;
    if (!scanner_integer(scanner, &number)) return false;
    scanner_skip_blanks(scanner);
    if (!scanner_take(scanner, ':')) return scanner_reject(&start, "is not a move: it has no name");
    if (number < 1) return scanner_reject(&start, "is not a move: components count from 1");
    *component_number = (size_t)number;
    scanner_skip_blanks(scanner);
    return true;
}

static const Move *find_move(Context *context, const Rules *rules, const char *name) {
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < rules->move_count; i++) {
        if (strcmp(rules->moves[i].name, name) == 0) return &rules->moves[i];
        suggestion_offer(&suggestion, rules->moves[i].name);
    }
    context_fail(context, ZM_INVALID, "the game has no move `%.60s`", name);
    if (suggestion.nearest) {
        context_add_detail(context, "; did you mean `%s`?", suggestion.nearest);
        return NULL;
    }
    for (size_t i = 0; i < rules->move_count; i++)
        context_add_detail(context, "%s%s", i ? ", " : "; it has ", rules->moves[i].name);
    return NULL;
}

static const Move *read_name(Scanner *scanner, const Rules *rules) {
    const uint32_t *start = scanner->at;
    if (!scanner_skip_name(scanner)) {
        scanner_reject(scanner, "is not the name of a move");
        return NULL;
    }
    Text name = {0};
    const Move *move = NULL;
    if (scanner_text_since(scanner, start, &name))
        move = find_move(scanner->context, rules, name.at);
    memory_free(scanner->context, name.at);
    return move;
}

static bool reject_form(Context *context, const Move *move) {
    Loops arguments = move->arguments;
    if (!arguments.count)
        return context_fail(context, ZM_INVALID, "the move %s takes no arguments", move->name);
    context_fail(context, ZM_INVALID, "the move is written %s", move->name);
    for (size_t i = 0; i < arguments.count; i++)
        context_add_detail(context, "%s%s", i ? "," : "(", arguments.at[i].variable->name);
    context_add_detail(context, "), with %zu argument%s", arguments.count,
                       arguments.count == 1 ? "" : "s");
    return false;
}

static bool read_arguments(Scanner *scanner, const Move *move, Words *arguments) {
    Context *context = scanner->context;
    scanner_skip_blanks(scanner);
    bool is_bracketed = scanner_take(scanner, '(');
    scanner->subject = move->name;
    for (size_t i = 0; i < move->arguments.count; i++) {
        if (is_comma(scanner_skip_blanks(scanner)) && i) scanner->at++;
        uint32_t next = scanner_skip_blanks(scanner);
        if (!next || next == ')') return reject_form(context, move);
        int depth = move->arguments.at[i].variable->depth;
        Value value = {.list = NULL};
        if (literal_read_argument(scanner, depth, &value))
            value_flatten(context, value, depth, arguments);
        value_release(context, value, depth);
        if (!context_ok(context)) return false;
    }
    scanner_skip_blanks(scanner);
    if ((is_bracketed && !scanner_take(scanner, ')')) || scanner_skip_blanks(scanner))
        return reject_form(context, move);
    return true;
}

bool setup_read_move(Context *context, const Rules *rules, const char *text,
                     size_t *component_number, const Move **move, Words *arguments) {
    *component_number = 0;
    arguments->count = 0;
    Characters characters = {0};
    if (text_decode(context, "the move", text, strlen(text), &characters)) {
        Scanner scanner = scanner_over(context, &characters);
        if (read_component(&scanner, component_number) && (*move = read_name(&scanner, rules)))
            read_arguments(&scanner, *move, arguments);
    }
    memory_free(context, characters.at);
    return context_ok(context);
}
