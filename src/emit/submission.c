/* Tries the methods in turn, the shortest and quickest first. */
#include "emit/submission.h"

#include "emit/methods/methods.h"
#include "emit/searcher/program.h"
#include "emit/write/source.h"

static const struct {
    const char *name;
    MethodPrinter *print;
} METHODS[] = {
    {"formula", print_proved_formula},
    {"period", print_period},
    {"table", print_quick_table},
    {"exceptions", print_exceptions},
    {"window", print_window},
    {"capped", print_capped_kernel},
    {"ranges", print_ranges},
    {"picking", print_picking},
    {"pieces", print_by_pieces},
    {"ends", print_by_ends},
    {"totals", print_without_totals},
    {"advance", print_losses_in_advance},
    {"table", print_slow_table},
    {"advance", print_answers_in_advance},
    {"checked-formula", print_checked_formula},
    {"search", print_search},
};

/* `formula` receives the rules with a proved formula that no script could use. */
static void try_method(const Brief *brief, const char *name, MethodPrinter *print_method,
                       Submission *submission, Rules **formula) {
    Context *context = brief->context;
    Script script;
    bool applies = script_open(&script, brief);
    script.method = name;
    applies = applies && (!brief->queries.count || print_method(&script));
    Rules *rules = applies ? script_finish(&script) : NULL;
    if (rules && source_write(&script, rules, &submission->source) &&
        submission->source.count < PROGRAM_LIMIT) {
        submission->method = brief->queries.count ? name : "none";
        submission->is_unproved = script.is_unproved;
        context_explain(context, "the program's method is `%s`. %s", submission->method,
                        text_string(&script.reason));
    } else {
        submission->source.count = 0;
        if (print_method == print_proved_formula &&
            (script.form == FORM_LOSES || script.form == FORM_GRUNDY) && !*formula)
            SWAP(*formula, script.formula_rules);
    }
    rules_free(context, rules);
    script_free(&script);
}

static void write_with(const Brief *brief, const char *only, Submission *submission) {
    Context *context = brief->context;
    bool has_searcher = brief->language == LANGUAGE_C && !brief->class_method && !only &&
                        brief->purpose == TO_ANSWER;
    Rules *formula = NULL;
    for (size_t i = 0; i < COUNT_OF(METHODS) && context_ok(context) && !submission->method; i++)
        if (only ? strcmp(only, METHODS[i].name) == 0
                 : !has_searcher || METHODS[i].print != print_search)
            try_method(brief, METHODS[i].name, METHODS[i].print, submission, &formula);
    if (!submission->method && has_searcher && context_ok(context)) {
        submission->method = formula ? "formula" : "search";
        context_explain(context, "the program's method is `%s`.", submission->method);
        program_write(context, formula ? formula : brief->rules, &submission->source);
    }
    rules_free(context, formula);
}

bool submission_write(Context *context, const Rules *rules, Order order, Submission *submission) {
    if (order.class_method && !source_allows_method(order.language, order.class_method))
        return context_fail(context, ZM_INVALID,
                            "a method cannot be named `%.100s`; use a plain name such as stoneGame",
                            order.class_method);
    Brief brief = {context,
                   rules,
                   order.language,
                   order.class_method,
                   order.purpose,
                   order.is_for_kattis,
                   .ignores_case = order.ignores_case};
    context->activity = "writing the program";
    if (brief_open(&brief)) write_with(&brief, order.only, submission);
    brief_free(&brief);
    return context_ok(context) &&
           (submission->method ||
            context_fail(context, ZM_UNKNOWN,
                         "this judge block cannot be written %s; a whole program in C can be",
                         order.purpose == TO_VALIDATE ? "as a validator"
                         : order.purpose == TO_CHECK  ? "as a checker"
                         : order.class_method         ? "as a class"
                                                      : "in Python"));
}
