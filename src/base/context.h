/* What every call carries: the first failure, and the budget of time and memory.
 *
 * Functions return false or NULL on failure and leave the cause here. The first failure stays
 * until context_recover, so a caller may make several calls and test context_ok once. */
#pragma once

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

#include "zermelo.h"

/* With fewer bits, sizes wrap and isl is given cut numbers, which has led to a false proof. */
_Static_assert(sizeof(long) == 8 && sizeof(size_t) == 8,
               "Zermelo needs a 64-bit target; for WebAssembly, use -sMEMORY64");

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        __typeof__(a) swapped_ = (a);                                                              \
        (a) = (b);                                                                                 \
        (b) = swapped_;                                                                            \
    } while (0)
/* In a PRINTF_LIKE function: snprintf with that function's own arguments. */
#define FORMAT_INTO(buffer, size, format)                                                          \
    do {                                                                                           \
        va_list rest_;                                                                             \
        va_start(rest_, format);                                                                   \
        vsnprintf(buffer, size, format, rest_);                                                    \
        va_end(rest_);                                                                             \
    } while (0)

typedef enum { ISA_PORTABLE, ISA_AVX2, ISA_AVX512 } Isa;

/* Quicker ways of the interpreter to the same result. Tests take them never or always. */
typedef enum { SHORTCUTS_THAT_PAY, SHORTCUTS_NEVER, SHORTCUTS_ALWAYS } ShortcutUse;
typedef enum { SHORTCUT_MEMBERS, SHORTCUT_LOOKUP, SHORTCUT_FOLD, SHORTCUT_COUNT } Shortcut;

/* Of one thread; see os/stack.h. */
typedef struct {
    uintptr_t floor; /* recursion stops at this address */
    size_t levels;   /* reserved below it */
} StackRoom;

/* Shared by a context and its forks. */
typedef struct {
    atomic_size_t memory_used;
    size_t memory_limit;
    atomic_long allocations_until_fault; /* for tests: when positive, the Nth allocation fails */
    atomic_bool cancelled;
    StackRoom caller_stack;
    zm_progress *progress;
    void *progress_user;
    double next_progress;
} Budget;

typedef struct zm_context {
    zm_status status;
    bool out_of_memory; /* tells the two kinds of ZM_LIMIT apart */
    char message[2048];

    Budget *budget;
    double time_limit, deadline; /* seconds; the deadline is on context_clock, INFINITY if none */
    double caller_deadline;      /* the one with which each public call starts */
    int64_t fuel;                /* work left before the next look at the clock */
    int64_t fuel_granted;
    int64_t work_done, work_limit; /* counted by context_tick; a limit of 0 is none */
    const char *activity;          /* for the progress callback; a string that outlives the call */
    double fraction;

    StackRoom *stack;
    bool is_in_worker; /* callbacks run only on the caller's thread */
    int threads;
    Isa isa; /* the widest that may be used; $ZERMELO_ISA and tests lower it */
    ShortcutUse shortcuts;
    size_t shortcuts_taken[SHORTCUT_COUNT];
    const char *engine;
    bool allow_unproved, is_for_starts;
    void (*on_value)(void *user, const zm_solution *values);
    void *on_value_user;
    const char *checkpoint_path;
    struct GameStore *games; /* while it has users */
    bool is_misere;
    struct Checkpoint *checkpoint; /* during a solve that keeps one */
    zm_writer *explain;
    void *explain_user;
} Context;

/* Forgets all that an earlier public call has left. */
void context_reset(Context *context);

/* A context on the same budget with a failure of its own: for a worker thread, or for an attempt
 * that may take at most `seconds` (INFINITY for no tighter limit). It needs no freeing. */
Context context_fork(const Context *parent, double seconds);
/* Takes over the failure of a fork, if it has one. Returns context_ok(parent). */
bool context_join(Context *parent, const Context *fork);

static inline bool context_ok(const Context *context) {
    return context->status == ZM_OK;
}

/* Records a failure unless one is there already. Always returns false. */
bool context_fail(Context *context, zm_status status, const char *format, ...) PRINTF_LIKE(3);
/* Adds to the message of the recorded failure. */
void context_add_detail(Context *context, const char *format, ...) PRINTF_LIKE(2);
/* Forgets a failure that the caller has a way around. A spent limit of time or work, or a
 * cancellation, is not forgotten. Returns context_ok. */
bool context_recover(Context *context);
/* For a result that stands though time ran out: forgets that, and lifts the time limit for the rest
 * of this public call, so that the result can be handed over. Returns context_ok. */
bool context_grant_overtime(Context *context);

/* Sends one line, without its newline, to the explain callback if there is one. */
void context_explain(Context *context, const char *format, ...) PRINTF_LIKE(2);

/* Counts a use of the shortcut. True for the first, which is the one to explain. */
static inline bool context_takes(Context *context, Shortcut shortcut) {
    return !context->shortcuts_taken[shortcut]++;
}

double context_clock(void);
/* Looks at the clock and runs the progress callback. False when work must stop. */
bool context_poll(Context *context);

static inline int64_t context_work(const Context *context) {
    return context->work_done + context->fuel_granted - context->fuel;
}

/* Allows only so much more work, until context_lift_cap is given the result. */
int64_t context_cap_work(Context *context, int64_t work);
/* Also forgets whatever failure the capped work met, as context_recover does. */
bool context_lift_cap(Context *context, int64_t previous_limit);

/* Every loop that can run long calls this. `work` is roughly nanoseconds since the last call. */
static inline bool context_tick(Context *context, int64_t work) {
    context->fuel -= work;
    return context->fuel > 0 || context_poll(context);
}
