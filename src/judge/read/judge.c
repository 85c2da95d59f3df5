/* The block runs twice. The first run skips every `print`, and so usually every query: a fault at
 * the end of a long input shows before any solving. If that run does meet a query it stops there,
 * and the second run checks the input as it answers. */
#include "judge/read/judge.h"

#include "judge/read/folding.h"
#include "judge/read/reader.h"
#include "reduce/rewrite/usage.h"

typedef struct {
    const Judge *judge;
    Reader reader;
    Asker asker;
    Text *output;
    bool is_answering, met_query;
} JudgeRun;

bool judge_require_block(Context *context, const Rules *rules) {
    return rules->has_judge ||
           context_fail(context, ZM_INVALID,
                        "%s has no judge block to say what the input and the output are; add one "
                        "such as\n    judge:\n        read n in 1..100\n        print wins()",
                        rules->file_name);
}

static ReadResult run_read(void *user, Machine *machine, const Stmt *read) {
    JudgeRun *run = user;
    ReadResult result = reader_read(&run->reader, machine, read);
    const Watcher *watcher = run->judge->watcher;
    if (result != READ_DONE || !run->is_answering || !watcher || !watcher->has_read) return result;
    for (size_t i = 0; i < read->item_count; i++)
        watcher->has_read(watcher->user, &read->items[i],
                          machine_get(machine, read->items[i].variable));
    return context_ok(run->judge->context) ? READ_DONE : READ_FAILED;
}

static bool run_print(void *user, const char *line, size_t length) {
    JudgeRun *run = user;
    const Watcher *watcher = run->judge->watcher;
    const Cursor *cursor = &run->reader.cursor;
    if (!text_add_bytes(run->judge->context, run->output, line, length)) return false;
    if (watcher && watcher->has_printed)
        watcher->has_printed(watcher->user, (size_t)(cursor->at - cursor->start),
                             run->output->count);
    return context_ok(run->judge->context);
}

static void skip_print(void *user) {
    run_print(user, "", 0);
}

static const char *run_choose(void *user, const Text *lines) {
    JudgeRun *run = user;
    return run->judge->watcher->choose(run->judge->watcher->user, run->output, lines);
}

static bool is_choice(const Stmt *stmt, const void *unused) {
    (void)unused;
    return stmt->is_choice;
}

bool judge_has_choices(const Rules *rules) {
    return block_has(rules->judge, is_choice, NULL);
}

static bool run_unmet(void *user, const Stmt *require) {
    JudgeRun *run = user;
    run->reader.cursor.rule = require->place;
    return cursor_fail(&run->reader.cursor, "the input breaks this `require`");
}

static Value run_query(void *user, Machine *machine, const Expr *query) {
    JudgeRun *run = user;
    Context *context = run->judge->context;
    if (query->query == QUERY_MORE) {
        Cursor ahead = run->reader.cursor;
        return (Value){.number = cursor_next(&ahead) != 0};
    }
    if (!run->is_answering) {
        run->met_query = context_ok(context);
        context_fail(context, ZM_UNKNOWN, "the input cannot be checked without solving");
        return (Value){0};
    }
    Value answer = asker_answer(&run->asker, machine, query);
    const Watcher *watcher = run->judge->watcher;
    if (!context_ok(context)) {
        context_add_detail(context, "\nThe query is on line %d of %s, after input line %zu.",
                           query->place.line, run->judge->rules->file_name,
                           cursor_line(&run->reader.cursor));
    } else if (watcher && watcher->has_asked) {
        watcher->has_asked(watcher->user, &run->asker, query);
    }
    return answer;
}

static Trend run_trend(void *user, Machine *machine, const Expr *query, const Trend *keywords,
                       Patch *patch) {
    JudgeRun *run = user;
    if (!run->is_answering) run_query(user, machine, query);
    return run->is_answering && run->asker.may_fold
               ? asker_trend(&run->asker, machine, query, keywords, patch)
               : patch_give_up(patch);
}

static bool run_block(JudgeRun *run, Machine *machine, bool checks) {
    const Watcher *watcher = run->is_answering ? run->judge->watcher : NULL;
    bool skips = watcher && watcher->only_reads;
    JudgeHost host = {.user = run,
                      .read = run_read,
                      .print = run->is_answering && !skips ? run_print : NULL,
                      .unmet = checks ? run_unmet : NULL,
                      .query = run_query,
                      .trend = run_trend,
                      .choose = watcher && watcher->choose ? run_choose : NULL,
                      .has_skipped_print = skips ? skip_print : NULL};
    reader_rewind(&run->reader, checks);
    return machine_run_judge(machine, &host) && reader_finish(&run->reader);
}

static void check_and_answer(JudgeRun *run, Machine *machine) {
    Context *context = run->judge->context;
    bool checks = !run->judge->ignores_constraints;
    context->activity = "reading the input";
    if (!run_block(run, machine, checks) && !(run->met_query && context_recover(context))) return;
    run->is_answering = true;
    context->activity = "answering the input";
    run_block(run, machine, checks && run->met_query);
}

bool judge_answer(const Judge *judge, const char *input, size_t length, Text *output) {
    Context *context = judge->context;
    if (!judge_require_block(context, judge->rules)) return false;
    Machine *machine = machine_new(context, judge->rules);
    if (!machine) return false;
    JudgeRun run = {.judge = judge, .output = output};
    if (asker_open(&run.asker, context, judge->rules, judge->solver)) {
        run.asker.has_any_input = judge->ignores_constraints;
        run.asker.may_fold = !judge->watcher || !judge->watcher->has_asked;
        if (reader_open(&run.reader, context, judge->rules, input, length))
            check_and_answer(&run, machine);
        reader_close(&run.reader);
    }
    asker_close(&run.asker);
    machine_free(machine);
    return context_ok(context);
}
