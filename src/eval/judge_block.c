/* Running the judge block for a host. */
#include "eval/interpreter.h"

static bool print_choice(Machine *machine, const Expr *lines) {
    Context *context = machine->context;
    const JudgeHost *host = machine->host;
    Text *all = &machine->line;
    Value list = machine_evaluate(machine, lines);
    all->count = 0;
    for (size_t i = 0; i < list_count(list.list) && context_ok(context); i++) {
        bool is_character = lines->depth == 1 && list.list->is_text;
        if (is_character) text_add_character(context, all, list.list->at[i].number);
        if (!is_character) value_print(context, list.list->at[i], lines->depth - 1, all);
        text_add_bytes(context, all, "\n", 2);
    }
    value_release(context, list, lines->depth);
    if (!context_ok(context)) return false;
    const char *line = all->count ? host->choose(host->user, all) : "\n";
    return host->print(host->user, line, strlen(line));
}

bool machine_print(Machine *machine, const Stmt *print) {
    Context *context = machine->context;
    const JudgeHost *host = machine->host;
    Exprs items = print->values;
    if (!host->print && host->has_skipped_print) host->has_skipped_print(host->user);
    if (!host->print) return context_ok(context);
    if (print->is_choice && host->choose) return print_choice(machine, items.at[0]->operands.at[0]);
    Text *line = &machine->line;
    line->count = 0;
    bool has_item = false;
    for (size_t i = 0; i < items.count; i++) {
        int depth = items.at[i]->depth;
        Value value = machine_evaluate(machine, items.at[i]);
        bool has_no_items =
            depth && !list_count(value.list) && !(value.list && value.list->is_text);
        if (has_item && !has_no_items) text_add_bytes(context, line, " ", 1);
        has_item |= !has_no_items;
        value_print(context, value, depth, line);
        value_release(context, value, depth);
    }
    return text_add_bytes(context, line, "\n", 1) && context_ok(context) &&
           machine->host->print(machine->host->user, line->at, line->count);
}

bool machine_run_judge(Machine *machine, const JudgeHost *host) {
    const Rules *rules = machine->rules;
    slots_clear(machine->context, machine->locals, rules->locals);
    machine_forget_params(machine);
    machine->host = host;
    machine->has_position = false;
    return machine_run(machine, rules->judge) == FLOW_NEXT && context_ok(machine->context);
}

void machine_store_read(Machine *machine, const Variable *variable, Value value) {
    machine_set_local(machine, variable, value);
    machine->locals[variable->index].state = SLOT_READ_FROM_INPUT;
}

Given machine_judge_value(Machine *machine, const Variable *variable) {
    const Variable *twin = variable ? variable->twin : machine->rules->judge_turn;
    if (!twin) return (Given){0};
    const Slot *slot = &machine->locals[twin->index];
    bool has_default = !variable || variable->value;
    bool counts = slot->state >= (has_default ? SLOT_READ_FROM_INPUT : SLOT_SET);
    return counts ? (Given){true, slot->value} : (Given){0};
}
