/* The block runs as it does on real input, but each `read` makes its values up. */
#include "judge/read/starts.h"

#include "judge/read/query.h"
#include "judge/read/structure.h"

typedef struct {
    Context *context;
    const Rules *rules;
    Draw *draw;
    Asker asker;
    StartVisitor *visit;
    void *user;
    bool has_asked, has_enough;
} StartsRun;

/* Whether the variable says how long a list is, or how often something is read. */
static bool is_a_count(Block block, const Variable *variable) {
    for (size_t i = 0; i < block.count; i++) {
        const Stmt *stmt = block.at[i];
        for (const ReadItem *item = stmt->items; item != stmt->items + stmt->item_count; item++)
            for (size_t level = 0; level < item->length_count; level++)
                if (expr_reads(item->lengths[level].exact, variable)) return true;
        if ((stmt->kind == STMT_FOR && expr_reads(stmt->value, variable)) ||
            is_a_count(stmt->body, variable) || is_a_count(stmt->otherwise, variable))
            return true;
    }
    return false;
}

static Value draw_item(StartsRun *run, Machine *machine, const ReadItem *item) {
    Bounds bounds;
    Value value = {0};
    int depth = item->variable->depth;
    if (bounds_evaluate(run->context, machine, item, &bounds)) {
        Allowed allowed = {bounds.values, bounds.members};
        Arrangement required = item->is_distinct ? (item->is_sorted ? STRICTLY_RISING : NO_REPEATS)
                                                 : (item->is_sorted ? RISING : ANY_ORDER);
        if (depth)
            value = draw_elements(run->draw, allowed, bounds.lengths, depth, required);
        else if (!bounds.has_members && bounds.values.low >= 0 &&
                 is_a_count(run->rules->judge, item->variable))
            value.number = draw_length(run->draw, bounds.values);
        else
            value.number = draw_number(run->draw, allowed);
        Cursor nowhere = {run->context, run->rules, "", "", "", "", .rule = item->place};
        if (depth && !run->draw->is_void && !structure_check(&nowhere, item, &bounds, value.list))
            run->draw->is_void =
                run->context->status != ZM_INVALID || context_recover(run->context);
        if (depth && item->domain.is_text) list_mark_text(run->context, &value.list, depth);
    }
    bounds_release(run->context, &bounds);
    return value;
}

static ReadResult make_up(void *user, Machine *machine, const Stmt *read) {
    StartsRun *run = user;
    /* Counting through the tapes has no need of a second test. */
    if (run->has_asked && run->draw->is_replay && run->draw->limits.count >= run->draw->tape.count)
        run->has_enough = true;
    if (run->has_enough) return READ_FAILED;
    bool ends_loop = read->values.count > 0;
    for (size_t i = 0; i < read->item_count; i++) {
        Value value = draw_item(run, machine, &read->items[i]);
        if (i < read->values.count)
            ends_loop &= value.number == machine_number(machine, read->values.at[i]);
        machine_store_read(machine, read->items[i].variable, value);
        if (run->draw->is_void || !context_ok(run->context)) return READ_FAILED;
    }
    return ends_loop ? READ_LEAVES_LOOP : READ_DONE;
}

static bool ignore_line(void *user, const char *line, size_t length) {
    (void)user, (void)line, (void)length;
    return true;
}

static bool refuse_input(void *user, const Stmt *require) {
    (void)require;
    ((StartsRun *)user)->draw->is_void = true;
    return false;
}

static Value note_query(void *user, Machine *machine, const Expr *query) {
    StartsRun *run = user;
    if (query->query == QUERY_MORE)
        return (Value){.number = !run->has_asked || !run->draw->is_replay};
    if (run->has_enough) return (Value){0};
    Value answer = asker_answer(&run->asker, machine, query);
    if (context_ok(run->context))
        run->has_enough = !run->visit(run->user, words_span(&run->asker.position));
    run->has_asked = true;
    return answer;
}

static bool run_block(Context *context, const Rules *rules, Solver *solver, Draw *draw,
                      StartVisitor *visit, void *user) {
    StartsRun run = {context, rules, draw, .visit = visit, .user = user};
    Machine *machine = machine_new(context, rules);
    if (asker_open(&run.asker, context, rules, solver) && machine)
        machine_run_judge(
            machine, &(JudgeHost){&run, make_up, ignore_line, refuse_input, .query = note_query});
    asker_close(&run.asker);
    machine_free(machine);
    return context_ok(context) && !draw->is_void;
}

const Starts judge_starts = {run_block};
