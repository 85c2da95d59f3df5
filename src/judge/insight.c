#include "judge/insight.h"

#include <inttypes.h>

enum { COMPONENT_LIMIT = 200000, BEST_SHOWN = 5, LINE_SHOWN = 30, POSITION_SHOWN = 200 };

/* What the next line of output is about: the last position asked about since the line before. The
 * positions of one grundy() in a loop count as their sum, which is why anybody asks for them. */
typedef struct {
    Oracle *oracle;
    Context *context;
    const Expr *query; /* NULL when nothing was asked */
    Words position;
    Words params, new_params;
} Subject;

static void subject_free(Subject *subject) {
    memory_free(subject->context, subject->position.at);
    memory_free(subject->context, subject->params.at);
    memory_free(subject->context, subject->new_params.at);
}

static bool keeps_params(Subject *subject, const Asker *asker) {
    Words *now = &subject->new_params;
    now->count = 0;
    for (size_t i = 0; i < asker->rules->params.count; i++) {
        const Variable *param = asker->rules->params.at[i];
        value_flatten(subject->context, machine_get(solver_machine(asker->solver), param),
                      param->depth, now);
    }
    context_tick(subject->context, (int64_t)now->count);
    Words before = subject->params;
    subject->params = *now;
    *now = before;
    return span_equal(words_span(&before), words_span(&subject->params));
}

/* A watcher's hook, whose `user` starts with a Subject. */
static void note_subject(void *user, const Asker *asker, const Expr *query) {
    Subject *subject = user;
    Span asked = words_span(&asker->position);
    if (query->query == QUERY_GRUNDY && keeps_params(subject, asker) && query == subject->query &&
        position_component_count(words_span(&subject->position)) < COMPONENT_LIMIT) {
        Span components = {position_state(asked), asked.count - POSITION_HEADER};
        position_add(subject->context, &subject->position, components,
                     position_component_count(asked));
        return;
    }
    subject->query = query;
    subject->position.count = 0;
    words_add(subject->context, &subject->position, asked);
}

/* ---- Explaining ---- */

typedef struct {
    Subject subject;
    size_t byte;
    Text *text;
    Text moves;
    size_t move_count;
    bool is_done;
} Explaining;

static void write_position(Explaining *explaining) {
    const Subject *subject = &explaining->subject;
    Context *context = subject->context;
    const Rules *rules = subject->oracle->rules;
    Span position = words_span(&subject->position);
    Text text = {0};
    for (size_t i = 0; i < rules->params.count; i++) {
        const Variable *param = rules->params.at[i];
        text_add(context, &text, "%s=", param->name);
        value_write(context, machine_get(solver_machine(subject->oracle->solver), param),
                    param->depth, &text);
        text_add(context, &text, " ");
    }
    position_write(context, rules, position, &text);
    size_t length = text.count;
    if (length > POSITION_SHOWN)
        for (length = POSITION_SHOWN; length && (text.at[length] & 0xC0) == 0x80;) length--;
    text_add(context, explaining->text, "position: %.*s%s%s\n", (int)length, text_string(&text),
             length < text.count ? "..." : "", position_turn(position) ? " turn=1" : "");
    memory_free(context, text.at);
}

static bool write_value(Explaining *explaining, int64_t *outcome) {
    const Subject *subject = &explaining->subject;
    Solver *solver = subject->oracle->solver;
    Span position = words_span(&subject->position);
    int64_t margin, score, grundy;
    if (subject->oracle->rules->is_scoring)
        return solver_value(solver, position, ZM_MARGIN, &margin) &&
               solver_value(solver, position, ZM_SCORE, &score) &&
               text_add(subject->context, explaining->text,
                        "outcome: the player to move scores %" PRId64 ", a margin of %" PRId64 "\n",
                        score, margin);
    static const char *const verbs[] = {"loses", "draws", "wins"};
    if (!solver_value(solver, position, ZM_OUTCOME, outcome)) return false;
    text_add(subject->context, explaining->text, "outcome: the player to move %s\n",
             verbs[*outcome - ZM_LOSS]);
    return subject->query->query != QUERY_GRUNDY ||
           (solver_value(solver, position, ZM_GRUNDY, &grundy) &&
            text_add(subject->context, explaining->text, "Grundy value: %" PRId64 "\n", grundy));
}

static bool list_best_move(void *user, const Play *play) {
    Explaining *explaining = user;
    Context *context = explaining->subject.context;
    bool is_sum = position_component_count(words_span(&explaining->subject.position)) > 1;
    if (explaining->move_count) text_add(context, &explaining->moves, ", ");
    if (explaining->move_count++ == BEST_SHOWN) {
        text_add(context, &explaining->moves, "...");
        return false;
    }
    return move_write(context, play->move, play->arguments, is_sum ? play->component + 1 : 0,
                      &explaining->moves);
}

static void write_play(Explaining *explaining, int64_t outcome) {
    Context *context = explaining->subject.context;
    Solver *solver = explaining->subject.oracle->solver;
    Span position = words_span(&explaining->subject.position);
    Text *text = explaining->text;
    if (!solver_best(solver, position, NULL, list_best_move, explaining)) return;
    if (explaining->move_count)
        text_add(context, text, "best move%s: %s\n", explaining->move_count > 1 ? "s" : "",
                 text_string(&explaining->moves));
    MoveList line = {0};
    if (solver_line(solver, position, LINE_SHOWN, &line)) {
        if (line.count && outcome == ZM_LOSS)
            text_add(context, text, "best move: none, since every move lets the opponent win\n");
        text_add(context, text, "line of play:%s",
                 line.count ? "" : " none, since the game is over");
        const char *move = line.text.at;
        for (size_t i = 0; i < line.count; i++, move += strlen(move) + 1)
            text_add(context, text, "%s %s", i ? "," : "", move);
        text_add(context, text, "%s\n", line.is_truncated ? ", ..." : "");
    }
    memory_free(context, line.text.at);
}

static void explain_line(void *user, size_t consumed, size_t printed) {
    (void)consumed;
    Explaining *explaining = user;
    if (printed > explaining->byte && explaining->subject.query && !explaining->is_done) {
        int64_t outcome = ZM_DRAW;
        write_position(explaining);
        if (write_value(explaining, &outcome)) write_play(explaining, outcome);
    }
    explaining->is_done = printed > explaining->byte;
    /* A line without a query of its own, such as a second line about one case, keeps the last. */
    if (explaining->subject.query && explaining->subject.query->query == QUERY_GRUNDY)
        explaining->subject.query = NULL;
}

bool insight_explain(Oracle *oracle, const Sample *sample, size_t byte, Text *explanation) {
    Explaining explaining = {
        {oracle, .context = &oracle->attempt}, .byte = byte, .text = explanation};
    Watcher watcher = {&explaining, .has_asked = note_subject, .has_printed = explain_line};
    oracle_watch(oracle, sample, &watcher, true);
    subject_free(&explaining.subject);
    memory_free(oracle->caller, explaining.moves.at);
    return context_ok(oracle->caller);
}

/* ---- Making losses ---- */

typedef struct {
    Subject subject;
    const Trial *trial;
    Words *sequence;
    Random random;
    size_t first, end; /* the choices of the current case */
    Play play;
    Words arguments;
    const int64_t *component;
    bool has_changed;
} Steering;

static bool keep_play(void *user, const Play *play) {
    Steering *steering = user;
    steering->play = *play;
    steering->arguments.count = 0;
    words_add(steering->subject.context, &steering->arguments, play->arguments);
    return false;
}

/* Changes the first value of the case, from `*next` on, that is `before`. */
static void replace_value(Steering *steering, size_t *next, int64_t before, int64_t after) {
    const Layout *layout = &steering->subject.oracle->layout;
    for (size_t i = *next; i < steering->end; i++) {
        const Choice *choice = &steering->trial->sample.choices.at[i];
        if (choice->value != before || choice->site == NO_SITE ||
            layout_role(layout, choice->site) != ROLE_VALUE)
            continue;
        steering->sequence->at[i] = after;
        steering->has_changed = true;
        *next = i + 1;
        return;
    }
}

static bool apply_step(void *user, const Step *step) {
    Steering *steering = user;
    const int64_t *before = steering->component;
    size_t length = component_length(steering->subject.oracle->rules, before);
    size_t next = steering->first;
    if (step->part_count != 1 || step->parts.count != length) return false;
    for (size_t i = 0; i < length; i++)
        if (step->parts.at[i] != before[i])
            replace_value(steering, &next, before[i], step->parts.at[i]);
    return false;
}

static void make_winning_move(Steering *steering) {
    const Oracle *oracle = steering->subject.oracle;
    Span position = words_span(&steering->subject.position);
    steering->play.move = NULL;
    if (!solver_best(oracle->solver, position, NULL, keep_play, steering) || !steering->play.move)
        return;
    steering->component = position_state(position);
    for (size_t i = 0; i < steering->play.component; i++)
        steering->component += component_length(oracle->rules, steering->component);
    machine_try(solver_machine(oracle->solver), steering->component, position_turn(position),
                steering->play.move, words_span(&steering->arguments), apply_step, steering);
}

static void steer_line(void *user, size_t consumed, size_t printed) {
    Steering *steering = user;
    const Sample *sample = &steering->trial->sample;
    steering->first = steering->end;
    while (steering->end < sample->choices.count &&
           sample->choices.at[steering->end].offset < consumed)
        steering->end++;
    bool is_only = !steering->first && printed == steering->trial->expected.count;
    if (steering->subject.query && steering->first < steering->end &&
        (random_chance(&steering->random, 50) || is_only))
        make_winning_move(steering);
    steering->subject.query = NULL;
}

Attempt insight_make_losses(Oracle *oracle, const Trial *trial, uint64_t seed, Words *sequence) {
    if (oracle->rules->is_scoring) return ATTEMPT_INVALID;
    if (!sample_sequence(oracle->caller, &trial->sample, sequence)) return ATTEMPT_STOPPED;
    Steering steering = {{oracle, .context = &oracle->attempt}, trial, sequence, .random = {seed}};
    Watcher watcher = {&steering, .has_asked = note_subject, .has_printed = steer_line};
    Attempt attempt = oracle_watch(oracle, &trial->sample, &watcher, false);
    subject_free(&steering.subject);
    memory_free(oracle->caller, steering.arguments.at);
    return attempt == ATTEMPT_DONE && !steering.has_changed ? ATTEMPT_INVALID : attempt;
}
