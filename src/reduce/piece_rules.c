#include "reduce/piece_rules.h"

#include "reduce/rewrite/printer.h"
#include "reduce/rewrite/usage.h"

typedef struct {
    PieceRules *pieces;
    PieceForm form;
    const Variable *choice; /* the move's first argument */
    const Expr *filter;     /* the move's own, if it has one */
    const Stmt *last;       /* of the move */
    bool is_in_body, changes_length;
    bool may_be_gone[MOST_LISTS]; /* so its index may point to another element */
    int loops;
} Cutter;

static const Variable *list_of(const Printer *printer, size_t index) {
    return printer->rules->state.at[index];
}

/* ---- Elements ---- */

static void print_start(Printer *printer, size_t list) {
    size_t width = ((const Cutter *)printer->user)->pieces->width;
    for (size_t i = 0; i < width; i++) print(printer, i ? ", %n" : "[%n", "cell", i);
    print(printer, width ? "]" : "%n", "piece", list);
}

static bool print_read(Printer *printer, const Expr *expr) {
    Cutter *self = printer->user;
    bool is_by_value = self->pieces->is_chosen_by_value;
    if (self->choice && expr_is_variable(expr, self->choice)) {
        self->pieces->has_index |= !is_by_value;
        print(printer, is_by_value ? "$piece0" : "$index");
        return true;
    }
    for (size_t i = 0; !is_by_value && i < printer->rules->state.count; i++) {
        if (!expr_is_element(expr, list_of(printer, i), self->choice)) continue;
        printer->is_declined |= self->may_be_gone[i];
        if (self->is_in_body)
            print(printer, "%n", "own", i);
        else
            print_start(printer, i);
        return true;
    }
    printer->is_declined |= expr_is_state(expr, NULL);
    return false;
}

/* `piece in list` or `any(condition for piece in list)`; gives the latter's comprehension. */
static bool is_sighting(const Expr *condition, const Variable *list, const Expr **search) {
    Expr *const *at = condition->operands.at;
    *search = expr_is_call(condition, BUILTIN_ANY) ? at[0] : NULL;
    if (!*search) return condition->kind == EXPR_IN && expr_is_variable(at[1], list);
    return at[0]->kind == EXPR_COMPREHENSION && at[0]->loops.count &&
           expr_is_variable(at[0]->loops.at->source, list);
}

/* Sets `$ends` to whether an end rule holds once there is a piece like `$own0`. */
static void print_sightings(Printer *printer) {
    const Rules *rules = printer->rules;
    print(printer, "$ends = 0\n");
    for (size_t i = 0; i < rules->end_rule_count; i++) {
        const Expr *condition = rules->end_rules[i].condition, *search;
        if (!is_sighting(condition, list_of(printer, 0), &search)) continue;
        printer->is_declined |= !expr_reads_only(condition, expr_is_state, NULL);
        if (!search) {
            print(printer, "$ends = $ends or $new0 == %e\n", condition->operands.at[0]);
            continue;
        }
        print(printer, "$ends = $ends or any([%e", search->operands.at[0]);
        for (const Loop *loop = search->loops.at; loop < search->loops.at + search->loops.count;
             loop++) {
            print(printer, loop == search->loops.at ? " for %v in [$new0]" : " for %v in %e",
                  loop->variable, loop->source);
            if (loop->filter) print(printer, " if %e", loop->filter);
        }
        print(printer, "])\n");
    }
}

/* Of the piece whose elements are in `$new0`, `$new1` and so on. */
static void print_part(Printer *printer) {
    const Cutter *self = printer->user;
    const PieceRules *pieces = self->pieces;
    const Loop *filter = pieces->filter ? pieces->filter->loops.at : NULL;
    if (filter)
        print(printer, self->filter ? "%v = $new0\nif %e:\n" : "%v = $new0\nif $check(1, %e):\n",
              filter->variable, filter->filter);
    printer->indent += filter != NULL;
    print_sightings(printer);
    if (!pieces->has_mark) print(printer, "require not $ends\n");
    if (pieces->width) print(printer, "$new0 = $unpack($new0, %d)\n", (int64_t)pieces->width);
    print(printer, pieces->has_mark ? "part($ends, " : "part(");
    for (size_t i = 0; i < pieces->width; i++)
        print(printer, i ? ", $new0[%d]" : "$new0[%d]", (int64_t)i);
    for (size_t i = 0; !pieces->width && i < printer->rules->state.count; i++)
        print(printer, i ? ", %n" : "%n", "new", i);
    print(printer, pieces->has_index ? ", $index)\n" : ")\n");
    printer->indent -= filter != NULL;
}

/* ---- Changes to a list ---- */

static void print_additions(Printer *printer, const Expr *more) {
    Cutter *self = printer->user;
    self->changes_length = true;
    printer->is_declined |= self->form != AS_PARTS || printer->rules->state.count > 1;
    if (more->kind == EXPR_LIST) {
        for (size_t i = 0; i < more->operands.count; i++) {
            print(printer, "$new0 = %e\n", more->operands.at[i]);
            print_part(printer);
        }
        return;
    }
    bool is_choice = more->kind == EXPR_CONDITIONAL;
    for (size_t i = 0; i <= is_choice; i++) {
        print(printer,
              !is_choice ? "for $new0 in %e:\n"
              : i        ? "else:\n"
                         : "if %e:\n",
              is_choice ? more->operands.at[0] : more);
        printer->indent++;
        print(printer, "pass\n");
        if (is_choice)
            print_additions(printer, more->operands.at[1 + i]);
        else
            print_part(printer);
        printer->indent--;
    }
}

static void print_removal(Printer *printer, size_t list) {
    Cutter *self = printer->user;
    printer->is_declined |= self->may_be_gone[list] || self->loops;
    self->may_be_gone[list] = self->changes_length = true;
    print(printer, "%n = 1\n", "gone", list);
}

/* `[x for x in source if condition]` */
static bool is_filter(const Expr *expr) {
    return expr->kind == EXPR_COMPREHENSION && expr->loops.count == 1 && expr->loops.at->filter &&
           expr_is_variable(expr->operands.at[0], expr->loops.at->variable);
}

static bool drops_choice(const Cutter *self, const Expr *value, const Variable *list) {
    if (!is_filter(value) || !expr_is_variable(value->loops.at->source, list)) return false;
    const Expr *test = value->loops.at->filter;
    if (test->kind != EXPR_NOT_EQUAL) return false;
    size_t own = expr_is_variable(test->operands.at[0], self->choice);
    return expr_is_variable(test->operands.at[own], value->loops.at->variable) &&
           expr_is_variable(test->operands.at[1 - own], self->choice);
}

/* The new list is the old one, perhaps without the piece, and other pieces. */
static void print_new_list(Printer *printer, const Variable *list, const Expr *value) {
    Cutter *self = printer->user;
    Chain parts = expr_chain(value, EXPR_CONCAT);
    int wholes = 0, befores = 0, afters = 0;
    for (size_t i = 0; i < parts.count; i++) {
        if (expr_is_variable(parts.at[i], list))
            wholes++;
        else if (expr_is_before(parts.at[i], list, self->choice))
            befores++;
        else if (expr_is_after(parts.at[i], list, self->choice))
            afters++;
        else
            print_additions(printer, parts.at[i]);
    }
    printer->is_declined |= befores != afters || wholes + befores != 1;
    /* The index may now point elsewhere, even if nothing was removed. */
    if (befores)
        print_removal(printer, list->index);
    else if (!expr_is_variable(parts.at[0], list))
        self->may_be_gone[list->index] = printer->is_declined = true;
}

static void print_branches(Printer *printer, const Stmt *branch) {
    Cutter *self = printer->user;
    print(printer, "if %e:\n", branch->value);
    Cutter before = *self;
    print(printer, "%belse:\n", branch->body);
    for (size_t i = 0; i < MOST_LISTS; i++) SWAP(before.may_be_gone[i], self->may_be_gone[i]);
    print(printer, "%b", branch->otherwise);
    for (size_t i = 0; i < MOST_LISTS; i++) self->may_be_gone[i] |= before.may_be_gone[i];
}

static bool print_change(Printer *printer, const Stmt *stmt) {
    Cutter *self = printer->user;
    if (stmt->kind == STMT_IF) {
        print_branches(printer, stmt);
        return true;
    }
    if (stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE) {
        self->loops++;
        print_plain_stmt(printer, stmt);
        self->loops--;
        return true;
    }
    if (stmt->targets.count != 1) return false;
    const Expr *target = stmt->targets.at[0];
    const Expr *list = stmt->kind == STMT_DELETE ? target->operands.at[0] : target;
    if (!expr_is_state(list, NULL)) return false;
    const Expr *value = stmt->kind == STMT_ASSIGN ? stmt->values.at[0] : NULL;
    if (self->pieces->is_chosen_by_value) {
        if (!value || !drops_choice(self, value, list->variable)) return false;
        print_removal(printer, 0);
    } else if (stmt->kind == STMT_DELETE) {
        if (!expr_is_element(target, list->variable, self->choice)) return false;
        print_removal(printer, list->variable->index);
    } else if (stmt->kind == STMT_APPEND) {
        print_additions(printer, stmt->value);
    } else {
        bool is_filtered = stmt == self->last && value == self->filter;
        print_new_list(printer, list->variable, is_filtered ? value->loops.at->source : value);
    }
    return true;
}

/* ---- Moves ---- */

static void start_body(Printer *printer, const Move *move) {
    (void)move;
    for (size_t i = 0; i < printer->rules->state.count; i++) {
        print(printer, "%n, %n = 0, ", "gone", i, "own", i);
        print_start(printer, i);
        print(printer, "\n");
    }
    ((Cutter *)printer->user)->is_in_body = true;
}

static void finish_body(Printer *printer, const Move *move) {
    (void)move;
    const Cutter *self = printer->user;
    size_t lists = printer->rules->state.count;
    for (size_t i = 1; i < lists; i++)
        print(printer, "$gone0 = $check($gone0, $gone0 == %n)\n", "gone", i);
    print(printer,
          self->form == AS_WHOLE ? "$mark = $gone0\nif not $gone0:\n" : "if not $gone0:\n");
    printer->indent++;
    for (size_t i = 0; i < lists; i++)
        print(printer, "%n = %n\n", self->form == AS_WHOLE ? "piece" : "new", i, "own", i);
    if (self->form == AS_PARTS) print_part(printer);
    printer->indent--;
}

/* The comprehension with which the move's last line drops pieces for what they are, or NULL. */
static const Expr *final_filter(const Move *move) {
    const Stmt *last = move->body.count ? move->body.at[move->body.count - 1] : NULL;
    if (!last || last->kind != STMT_ASSIGN || !expr_is_state(last->targets.at[0], NULL))
        return NULL;
    const Expr *value = last->values.at[0];
    return last->targets.count == 1 && is_filter(value) &&
                   expr_reads_only(value->loops.at->filter, expr_is_variable,
                                   value->loops.at->variable)
               ? value
               : NULL;
}

static bool print_move(Printer *printer, const Move *move) {
    Cutter *self = printer->user;
    *self = (Cutter){self->pieces,
                     self->form,
                     move->arguments.at->variable,
                     final_filter(move),
                     move->body.count ? move->body.at[move->body.count - 1] : NULL,
                     .changes_length = self->changes_length};
    print(printer, "move %s", move->name);
    print_move_head(printer, move, 1, self->pieces->has_mark ? "not $mark" : NULL);
    print_move_body(printer, move);
    self->choice = NULL;
    return true;
}

static bool print_piece(Printer *printer, const Variable *variable) {
    const PieceRules *pieces = ((const Cutter *)printer->user)->pieces;
    if (variable->kind != VARIABLE_STATE) return false;
    if (!variable->index && pieces->has_mark) print(printer, "state $mark in 0..1\n");
    for (size_t i = 0; i < (pieces->width ? pieces->width : 1); i++) {
        print(printer, "state %n", pieces->width ? "cell" : "piece",
              pieces->width ? i : variable->index);
        print_type(printer, variable, pieces->width ? 2 : 1);
    }
    if (variable->index + 1 == printer->rules->state.count && pieces->has_index)
        print(printer, "state $index\n");
    return true;
}

static bool skip_end_rule(Printer *printer, const EndRule *rule) {
    (void)printer, (void)rule;
    return true;
}

/* ---- The shape ---- */

static bool read_choices(Context *context, const Game *from, PieceForm form, PieceRules *pieces) {
    const Rules *rules = from->rules;
    for (size_t i = 0; i < rules->move_count; i++) {
        const Move *move = &rules->moves[i];
        if (!move->arguments.count) return false;
        const Expr *source = move->arguments.at->source, *filter = final_filter(move);
        bool is_by_value = expr_is_state(source, NULL), is_by_index = false;
        int64_t last;
        for (size_t k = 0; k < rules->state.count; k++)
            is_by_index |= expr_is_indices_of(source, rules->state.at[k]);
        if ((i && is_by_value != pieces->is_chosen_by_value) ||
            (is_by_value && (form != AS_WHOLE || rules->state.count > 1)) ||
            (filter && (pieces->filter || form != AS_PARTS || rules->state.count > 1)))
            return false;
        pieces->is_chosen_by_value = is_by_value;
        if (filter) pieces->filter = filter;
        if (is_by_value || is_by_index) continue;
        if (source->kind != EXPR_RANGE || !expr_is_number(source->operands.at[0], 0) ||
            !from->machine ||
            !fixed_number(context, from->machine, source->operands.at[1], &last) || last < 0 ||
            last >= LIST_LIMIT || (pieces->count >= 0 && pieces->count != last + 1))
            return false;
        pieces->count = last + 1;
    }
    return rules->move_count;
}

/* An end rule may say what being stuck says, or that making a certain piece wins, or loses. */
static bool read_end_rules(const Rules *rules, PieceForm form, PieceRules *pieces) {
    bool making_loses = false;
    pieces->has_mark = form == AS_WHOLE;
    for (size_t i = 0; i < rules->end_rule_count; i++) {
        const EndRule *rule = &rules->end_rules[i];
        const Expr *search;
        if (expr_says_empty(rule->condition, rules->state.at[0]) &&
            (rule->kind == END_LOSE || rule->kind == END_OVER))
            continue;
        if (form == AS_WHOLE || rules->state.count > 1 ||
            !is_sighting(rule->condition, rules->state.at[0], &search) ||
            (rule->kind != END_LOSE && rule->kind != END_WIN))
            return false;
        *(rule->kind == END_LOSE ? &pieces->has_mark : &making_loses) = true;
    }
    return !(making_loses && pieces->has_mark);
}

bool piece_rules_make(Context *context, const Game *from, PieceForm form, size_t width,
                      PieceRules *pieces) {
    const Rules *rules = from->rules;
    *pieces = (PieceRules){.rules = rules, .machine = from->machine, .width = width, .count = -1};
    bool is_sorted = false;
    for (size_t i = 0; i < rules->state.count; i++) {
        if (!rules->state.at[i]->depth) return false;
        is_sorted |= rules->state.at[i]->is_sorted;
    }
    if (!rules->state.count || rules->state.count > (is_sorted || width ? 1 : MOST_LISTS) ||
        rules->has_parts || rules->has_again || rules->payoff || rules->stuck != ZM_LOSS ||
        (form == AS_PARTS && rules->is_scoring) || !domains_are_fixed(rules) ||
        !read_choices(context, from, form, pieces) || !read_end_rules(rules, form, pieces))
        return false;
    Cutter cutter = {pieces, .form = form};
    Printer printer = {context, rules,
                       .hooks = {print_read, print_change, print_piece, print_move, skip_end_rule,
                                 .before_body = start_body, .after_body = finish_body},
                       .user = &cutter};
    print_rules(&printer);
    if (pieces->has_index) { /* which only that pass could show */
        printer_restart(&printer);
        print_rules(&printer);
    }
    bool indices_shift = cutter.changes_length || pieces->filter;
    printer.is_declined |= (pieces->has_index && (indices_shift || is_sorted)) ||
                           (pieces->count >= 0 && indices_shift);
    return game_rewrite(&printer, from, NULL, &pieces->game);
}
