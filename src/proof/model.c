#include "proof/model.h"

enum { POSITION_DIMENSION_LIMIT = 16, STEP_LIMIT = 2000000 };
enum { SHORT_RANGE = 10, FEW_TRANSITIONS = 64, TRANSITION_LIMIT = 1024 };

static void *allocate(Model *model, size_t count, size_t size) {
    return arena_new(model_context(model), &model->terms->arena, count + 1, size);
}

/* Starts a piece of code in the position at hand. */
static void begin(const Model *model) {
    Symbolic *run = model->run;
    Terms *terms = model->terms;
    run->path = run->legal = term_number(terms, 1);
    run->again = run->fault = run->overflow = term_number(terms, 0);
    for (size_t i = 0; i < model->dimension_count; i++) {
        const Variable *variable = model->dimensions[i].variable;
        if (variable && variable->kind == VARIABLE_STATE)
            run->state[variable->index] =
                slot_holding(run, (Symbol){.number = term_variable(terms, i)});
    }
}

/* Notes the errors of the code since `begin`, which runs where `reached` holds. */
static void note_errors(Model *model, const Term *reached) {
    Terms *terms = model->terms;
    model->fault = term_or(terms, model->fault, term_and(terms, reached, model->run->fault));
    model->overflow =
        term_or(terms, model->overflow, term_and(terms, reached, model->run->overflow));
}

/* ---- Dimensions and domains ---- */

static bool is_open_param(const Model *model, const Variable *param) {
    if (param->depth) return false;
    return !model->params || (!model->params[param->index].is_given && !param->value);
}

static bool comes_before(Place a, Place b) {
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

static bool add_dimension(Model *model, const Variable *variable) {
    if (model->dimension_count == POSITION_DIMENSION_LIMIT)
        return context_fail(model_context(model), ZM_UNKNOWN,
                            "a formula may have at most %d variables", POSITION_DIMENSION_LIMIT);
    size_t at = model->dimension_count++;
    for (;
         variable && at && comes_before(variable->place, model->dimensions[at - 1].variable->place);
         at--)
        model->dimensions[at] = model->dimensions[at - 1];
    model->dimensions[at] = (Dimension){variable ? variable->name : "turn", variable, NULL};
    return true;
}

static bool list_dimensions(Model *model, bool with_turn) {
    const Rules *rules = model->rules;
    Context *context = model_context(model);
    if (rules->is_scoring)
        return context_fail(
            context, ZM_UNKNOWN,
            "formulas are for outcomes and Grundy values, but line %d keeps a score",
            rules->scoring_at.line);
    for (size_t i = 0; i < rules->params.count; i++)
        if (is_open_param(model, rules->params.at[i])) add_dimension(model, rules->params.at[i]);
    for (size_t i = 0; i < rules->state.count; i++) {
        const Variable *variable = rules->state.at[i];
        if (variable->depth)
            return context_fail(context, ZM_UNKNOWN,
                                "formulas are for integer state variables, but `%s` is a list",
                                variable->name);
        add_dimension(model, variable);
    }
    if (with_turn || rules->is_partisan) add_dimension(model, NULL);
    model->varying = variable_bit(model->dimension_count) - 1;
    return context_ok(context);
}

/* Narrows `bounds`, unless NULL, to the domain. */
static const Term *domain_test(Model *model, const Domain *domain, Symbol value, Interval *bounds) {
    Terms *terms = model->terms;
    const Term *inside = term_number(terms, 1);
    if (!value.number) {
        for (size_t i = 0; i < value.count; i++)
            inside = term_and(terms, inside, domain_test(model, domain, value.items[i], NULL));
        return inside;
    }
    if (domain->members) return symbolic_member(model->run, value, domain->members);
    if (domain->low) {
        const Term *low = symbolic_number(model->run, domain->low);
        inside = term_at_most(terms, low, value.number);
        if (bounds) bounds->low = term_bounds(low, &model->box).low;
    }
    if (domain->high) {
        const Term *high = symbolic_number(model->run, domain->high);
        inside = term_and(terms, inside, term_at_most(terms, value.number, high));
        if (bounds) bounds->high = term_bounds(high, &model->box).high;
    }
    return inside;
}

static bool set_fixed_param(Model *model, const Variable *param) {
    Symbolic *run = model->run;
    if (!model->params)
        return context_fail(run->context, ZM_UNKNOWN, "the param `%s` is a list", param->name);
    const Given *given = &model->params[param->index];
    if (!given->is_given && !param->value)
        return context_fail(run->context, ZM_INVALID, "the param `%s` is a list, and needs a value",
                            param->name);
    Symbol value;
    if (run->machine)
        value =
            symbol_from_value(run, machine_get(run->machine, param), param->depth, param->place);
    else if (param->is_sorted)
        value = symbolic_give_up(run, param->place);
    else if (given->is_given)
        value = symbol_from_value(run, given->value, param->depth, param->place);
    else
        value = symbolic_value(run, param->value);
    run->params[param->index] = slot_holding(run, value);
    if (run->machine) return true;
    const Term *inside = domain_test(model, &param->domain, value, NULL);
    if (term_is(inside, 0))
        return context_fail(run->context, ZM_INVALID, "the param `%s` is outside its domain",
                            param->name);
    run->legal = term_and(model->terms, run->legal, inside);
    return true;
}

static void set_dimension(Model *model, const Variable *variable) {
    Symbolic *run = model->run;
    Terms *terms = model->terms;
    for (size_t i = 0; i < model->dimension_count; i++) {
        Dimension *dimension = &model->dimensions[i];
        if (dimension->variable != variable) continue;
        Symbol value = {.number = term_variable(terms, i)};
        if (variable) {
            bool is_param = variable->kind == VARIABLE_PARAM;
            if (is_param) run->params[variable->index] = slot_holding(run, value);
            *(is_param ? &model->param_bits : &model->state_bits) |= variable_bit(i);
            dimension->inside = domain_test(model, &variable->domain, value, &model->box.of[i]);
        } else {
            run->turn = value.number;
            model->box.of[i] = (Interval){0, 1};
            dimension->inside =
                term_between(terms, term_number(terms, 0), run->turn, term_number(terms, 1));
        }
        run->legal = term_and(terms, run->legal, dimension->inside);
    }
}

static bool read_domains(Model *model) {
    const Rules *rules = model->rules;
    begin(model);
    set_dimension(model, NULL);
    for (size_t i = 0; i < rules->params.count; i++) {
        if (is_open_param(model, rules->params.at[i]))
            set_dimension(model, rules->params.at[i]);
        else if (!set_fixed_param(model, rules->params.at[i]))
            return false;
    }
    for (size_t i = 0; i < rules->state.count; i++) set_dimension(model, rules->state.at[i]);
    model->inside = model->run->is_unsupported ? term_unknown() : model->run->legal;
    model->fault = model->run->fault;
    model->overflow = term_and(model->terms, model->inside, model->run->overflow);
    return true;
}

/* ---- End rules and moves ---- */

static void read_end_rules(Model *model) {
    Symbolic *run = model->run;
    Terms *terms = model->terms;
    begin(model);
    model->wins = model->loses = model->draws = term_number(terms, 0);
    for (size_t i = 0; i < model->rules->end_rule_count; i++) {
        const EndRule *rule = &model->rules->end_rules[i];
        const Term *holds = symbolic_number(run, rule->condition), *before = run->path;
        const Term *decides = run->path = term_and(terms, before, holds);
        const Term *won = term_number(terms, rule->kind == END_WIN);
        const Term *lost = term_number(terms, rule->kind == END_LOSE);
        if (rule->kind == END_WINNER) {
            const Term *winner = symbolic_number(run, rule->winner);
            symbolic_fault(run, term_not(terms, term_between(terms, term_number(terms, 0), winner,
                                                             term_number(terms, 1))));
            won = term_equal(terms, winner, run->turn);
            lost = term_not(terms, won);
        }
        model->wins = term_or(terms, model->wins, term_and(terms, decides, won));
        model->loses = term_or(terms, model->loses, term_and(terms, decides, lost));
        if (rule->kind == END_DRAW) model->draws = term_or(terms, model->draws, decides);
        run->path = term_and(terms, before, term_not(terms, holds));
    }
    note_errors(model, model->inside);
}

static void flatten(Model *model, Symbol value, Transition *transition) {
    const Term *word =
        value.number ? value.number : term_number(model->terms, (int64_t)value.count);
    if (!ARENA_PUSH(model_context(model), &model->terms->arena, transition->arguments,
                    transition->argument_count, word) ||
        !(value.number || symbol_is_plain_list(value)))
        symbolic_give_up(model->run, transition->move->place);
    for (size_t i = 0; i < value.count; i++) flatten(model, value.items[i], transition);
}

/* Sets `next`, and limits `legal` to the moves that end inside the domains. */
static void read_successor(Model *model, Transition *transition) {
    Symbolic *run = model->run;
    Terms *terms = model->terms;
    for (size_t i = 0; i < model->dimension_count; i++) {
        const Variable *variable = model->dimensions[i].variable;
        const Term *old = transition->next[i] = term_variable(terms, i);
        if (!variable)
            transition->next[i] =
                term_if(terms, run->again, old, term_subtract(terms, term_number(terms, 1), old));
        if (!variable || variable->kind != VARIABLE_STATE) continue;
        Symbol value = symbolic_read(run, variable, variable->place);
        transition->next[i] = value.number ? value.number : term_unknown();
        const Term *inside = domain_test(model, &variable->domain, value, NULL);
        /* An unchanged test held before the move, and would only tie the variables together. */
        if (inside != model->dimensions[i].inside) run->legal = term_and(terms, run->legal, inside);
    }
}

static void read_body(Model *model, Transition transition, const Symbol *arguments) {
    Symbolic *run = model->run;
    Terms *terms = model->terms;
    const Move *move = transition.move;
    for (size_t i = 0; i < move->arguments.count; i++) flatten(model, arguments[i], &transition);
    if (move->guard) run->legal = term_and(terms, run->legal, symbolic_number(run, move->guard));
    if (!term_is(run->legal, 0)) {
        symbolic_block(run, move->body);
        read_successor(model, &transition);
    }
    note_errors(model, term_and(terms, model_in_play(model), transition.in_range));
    transition.legal = run->legal;
    transition.again = run->again;
    if (term_is(transition.legal, 0)) return;
    transition.ranks = arena_copy(run->context, &terms->arena, transition.ranks,
                                  (move->arguments.count + 1) * sizeof *transition.ranks);
    if (model->transition_count == TRANSITION_LIMIT || move->has_parts || !transition.ranks ||
        !ARENA_PUSH(run->context, &terms->arena, model->transitions, model->transition_count,
                    transition))
        symbolic_give_up(run, move->place);
}

/* `legal` is where the first `level` arguments are on offer. */
static void read_move(Model *model, Transition transition, Symbol *arguments, size_t level,
                      const Term *legal) {
    Symbolic *run = model->run;
    Terms *terms = model->terms;
    const Loops *loops = &transition.move->arguments;
    if (!symbolic_step(run, transition.move->place)) return;
    begin(model);
    run->legal = legal;
    memset(run->locals, 0, model->rules->locals.count * sizeof *run->locals);
    for (size_t i = 0; i < level; i++)
        run->locals[loops->at[i].variable->index] = slot_holding(run, arguments[i]);
    if (level == loops->count) {
        read_body(model, transition, arguments);
        return;
    }
    const Expr *source = loops->at[level].source;
    const Term *reached = term_and(terms, model_in_play(model), transition.in_range);
    if (source->kind == EXPR_RANGE) {
        const Term *low = symbolic_number(run, source->operands.at[0]);
        const Term *high = symbolic_number(run, source->operands.at[1]);
        bool is_short = low->kind == TERM_NUMBER && high->kind == TERM_NUMBER &&
                        (Wide)high->number - low->number < SHORT_RANGE &&
                        model->transition_count < FEW_TRANSITIONS;
        if (!is_short && transition.choice_count < CHOICE_LIMIT) {
            note_errors(model, reached);
            const Term *choice = term_variable(terms, FIRST_CHOICE + transition.choice_count);
            transition.choices[transition.choice_count++] = (Choice){low, high};
            transition.in_range =
                term_and(terms, transition.in_range, term_between(terms, low, choice, high));
            arguments[level] = (Symbol){.number = choice};
            transition.ranks[level] = choice;
            read_move(model, transition, arguments, level + 1, legal);
            return;
        }
    }
    Symbol list = symbolic_value(run, source);
    note_errors(model, reached);
    transition.breaks_order |= transition.choice_count > 0;
    for (size_t i = 0; i < list.count && !run->is_unsupported; i++) {
        arguments[level] = list.items[i];
        transition.ranks[level] = term_number(terms, (int64_t)i);
        const Term *offered = term_and(terms, legal, symbol_is_first(run, list, i, source->place));
        if (!term_is(offered, 0)) read_move(model, transition, arguments, level + 1, offered);
    }
}

static bool prepare_run(Model *model) {
    Context *context = model_context(model);
    const Rules *rules = model->rules;
    Symbolic *run = model->run = allocate(model, 1, sizeof *run);
    if (!run) return false;
    *run = (Symbolic){.context = context,
                      .terms = model->terms,
                      .params = allocate(model, rules->params.count, sizeof(Slot)),
                      .constants = allocate(model, rules->constants.count, sizeof(Slot)),
                      .state = allocate(model, rules->state.count, sizeof(Slot)),
                      .locals = allocate(model, rules->locals.count, sizeof(Slot)),
                      .turn = term_unknown(),
                      .steps_left = STEP_LIMIT,
                      .next_bound = FIRST_BOUND};
    for (size_t i = 0; i < rules->params.count; i++)
        if (!model->params || is_open_param(model, rules->params.at[i])) return context_ok(context);
    run->machine = context_ok(context) ? machine_new(context, rules) : NULL;
    return run->machine && machine_set_params(run->machine, model->params, NULL);
}

bool model_build(Context *context, const Rules *rules, const Given *params, bool with_turn,
                 Model *model) {
    *model = (Model){.rules = rules, .params = params, .stuck = rules->stuck};
    model->terms = memory_new(context, 1, sizeof *model->terms);
    if (!model->terms) return false;
    model->terms->context = context;
    box_open(&model->box);
    if (!list_dimensions(model, with_turn) || !prepare_run(model) || !read_domains(model))
        return false;
    read_end_rules(model);
    model->overflow_at_rest = model->overflow;
    const Term *always = term_number(model->terms, 1);
    Symbol arguments[NESTING_LIMIT + 1];
    const Term *ranks[NESTING_LIMIT + 1] = {0};
    for (size_t i = 0; i < rules->move_count; i++)
        read_move(model, (Transition){.move = &rules->moves[i], .ranks = ranks, .in_range = always},
                  arguments, 0, always);
    model->has_moves = !model->run->is_unsupported;
    model->obstacle = model->run->unsupported_at;
    return context_ok(context);
}

void model_free(Model *model) {
    if (!model->terms) return;
    Context *context = model_context(model);
    if (model->run && model->run->machine) machine_free(model->run->machine);
    terms_free(model->terms);
    memory_free(context, model->terms);
    model->terms = NULL;
}

bool model_read_formula(const Model *model, const char *text, Formula *formula) {
    Context *context = model_context(model);
    const Rules *rules = model->rules;
    Rules *parsed =
        rules_read(context, rules->file_name, rules->source, strlen(rules->source), text);
    if (!parsed) return false;
    /* Params, constants and state variables have the same indices in both readings. */
    Symbolic run = *model->run;
    Model view = *model;
    view.run = &run;
    run.locals = memory_new(context, parsed->locals.count, sizeof *run.locals);
    run.is_unsupported = false;
    run.steps_left = STEP_LIMIT;
    if (run.locals) {
        begin(&view);
        formula->value = symbolic_number(&run, parsed->formula);
        if (run.is_unsupported) formula->value = term_unknown();
        formula->fault = run.fault;
        formula->overflow = run.overflow;
    }
    memory_free(context, run.locals);
    rules_free(context, parsed);
    return context_ok(context);
}

bool model_read_guess(const Model *model, const char *text, Formula *formula) {
    Context *context = model_context(model);
    if (!context_ok(context)) return false;
    if (model_read_formula(model, text, formula)) return true;
    if (context->status == ZM_INVALID || (context->status == ZM_LIMIT && !context->out_of_memory))
        context_recover(context);
    return false;
}
