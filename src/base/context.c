#include "base/context.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/host.h"

enum { WORK_BETWEEN_POLLS = 500000 };
static const double SECONDS_BETWEEN_PROGRESS = 0.05;

zm_context *zm_context_new(void) {
    struct {
        Context context;
        Budget budget;
    } *both = calloc(1, sizeof *both);
    if (!both) return NULL;
    Context *context = &both->context;
    context->budget = &both->budget;
    context->isa = host_isa();
    zm_set_time_limit(context, 0);
    zm_set_memory_limit(context, 0);
    zm_set_threads(context, 0);
    context_enter(context);
    return context;
}

void zm_context_free(zm_context *context) {
    free(context);
}

const char *zm_message(const zm_context *context) {
    return context->message;
}

void zm_set_time_limit(zm_context *context, double seconds) {
    context->time_limit = seconds;
    context->deadline = seconds > 0 ? context_clock() + seconds : (double)INFINITY;
}

void zm_set_memory_limit(zm_context *context, size_t bytes) {
    context->budget->memory_limit = bytes ? bytes : host_memory() / 2;
}

void zm_set_threads(zm_context *context, int threads) {
    context->threads = threads > 0 ? threads : host_cores();
}

void zm_allow_unproved(zm_context *context, bool allowed) {
    context->allow_unproved = allowed;
}

void zm_on_progress(zm_context *context, zm_progress *callback, void *user) {
    context->budget->progress = callback;
    context->budget->progress_user = user;
}

void zm_on_explain(zm_context *context, zm_writer *callback, void *user) {
    context->explain = callback;
    context->explain_user = user;
}

static void clear_failure(Context *context) {
    context->status = ZM_OK;
    context->out_of_memory = false;
    context->message[0] = '\0';
}

static void refuel(Context *context, int64_t fuel) {
    context->work_done = context_work(context);
    context->fuel = context->fuel_granted = fuel;
}

void context_enter(Context *context) {
    clear_failure(context);
    refuel(context, WORK_BETWEEN_POLLS);
    context->activity = "working";
    context->fraction = -1;
    context->budget->cancelled = false;
    context->budget->caller = pthread_self();
}

Context context_fork(const Context *parent, double seconds) {
    Context fork = *parent;
    clear_failure(&fork);
    double deadline = context_clock() + seconds;
    if (deadline < fork.deadline) {
        fork.deadline = deadline;
        fork.time_limit = seconds;
    }
    return fork;
}

bool context_join(Context *parent, const Context *fork) {
    if (context_work(fork) > context_work(parent))
        parent->work_done += context_work(fork) - context_work(parent);
    if (context_ok(parent) && !context_ok(fork)) {
        context_fail(parent, fork->status, "%s", fork->message);
        parent->out_of_memory = fork->out_of_memory;
    }
    return context_ok(parent);
}

bool context_fail(Context *context, zm_status status, const char *format, ...) {
    if (!context_ok(context)) return false;
    context->status = status;
    refuel(context, 0); /* so that the next tick stops its loop */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->message, sizeof context->message, format, arguments);
    va_end(arguments);
    return false;
}

void context_add_detail(Context *context, const char *format, ...) {
    size_t used = strlen(context->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->message + used, sizeof context->message - used, format, arguments);
    va_end(arguments);
}

bool context_recover(Context *context) {
    clear_failure(context);
    return context_poll(context);
}

void context_explain(Context *context, const char *format, ...) {
    if (!context->explain || !pthread_equal(pthread_self(), context->budget->caller)) return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    size_t length = strlen(line);
    line[length] = '\n';
    context->explain(context->explain_user, line, length + 1);
}

double context_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool context_poll(Context *context) {
    if (!context_ok(context)) return false;
    Budget *budget = context->budget;
    double now = context_clock();
    if (budget->progress && pthread_equal(pthread_self(), budget->caller) &&
        now >= budget->next_progress) {
        budget->next_progress = now + SECONDS_BETWEEN_PROGRESS;
        if (!budget->progress(budget->progress_user, context->activity, context->fraction))
            budget->cancelled = true;
    }
    if (budget->cancelled) return context_fail(context, ZM_CANCELLED, "interrupted");
    if (now > context->deadline)
        return context_fail(context, ZM_LIMIT,
                            "the time limit of %g s ran out while %s; try a longer limit or a "
                            "smaller position",
                            context->time_limit, context->activity);
    refuel(context, WORK_BETWEEN_POLLS);
    return !context->work_limit || context->work_done <= context->work_limit ||
           context_fail(context, ZM_LIMIT, "the budget of work ran out while %s",
                        context->activity);
}
