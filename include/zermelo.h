/* Zermelo: an exact solver for two-player games of perfect information.
 *
 * Make a context, open a game, set a position and solve it. A call that can fail returns a
 * zm_status, and zm_message then gives the cause. The library never prints, exits or aborts.
 * A context and all that is made from it belong to one thread at a time. Free positions and
 * results before their game, and games before their context. Every _free accepts NULL. */
#ifndef ZERMELO_H
#define ZERMELO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

const char *zm_version(void);

/* ---- Contexts: the budget, the callbacks and the last message ---- */

typedef enum {
    ZM_OK,
    ZM_INVALID,   /* bad rules, position or input */
    ZM_LIMIT,     /* time, memory or a stated limit ran out */
    ZM_UNKNOWN,   /* no method that was allowed can answer */
    ZM_CANCELLED, /* the progress callback asked to stop */
    ZM_SYSTEM     /* a file could not be read or written, or a program could not start */
} zm_status;

typedef struct zm_context zm_context;

/* Called about twenty times a second during long work. `fraction` is negative when the size of
 * the work is unknown. Return false to cancel. */
typedef bool zm_progress(void *user, const char *activity, double fraction);

/* Receives text or bytes in pieces. Return false to stop the call with ZM_SYSTEM. */
typedef bool zm_writer(void *user, const char *bytes, size_t length);

zm_context *zm_context_new(void); /* NULL when out of memory */
void zm_context_free(zm_context *context);
const char *zm_message(const zm_context *context);

/* Seconds from now, for all later calls together. 0, the default, is no limit. */
void zm_set_time_limit(zm_context *context, double seconds);
/* 0, the default, is half of the memory that the process may use. */
void zm_set_memory_limit(zm_context *context, size_t bytes);
/* 0, the default, is the cores available. */
void zm_set_threads(zm_context *context, int threads);
/* Games opened later use only this engine, such as "plain". NULL, the default, is the fastest. */
zm_status zm_set_engine(zm_context *context, const char *name);
/* Allows answers from a formula that was checked but not proved; the method then says so. */
void zm_allow_unproved(zm_context *context, bool allowed);
void zm_on_progress(zm_context *context, zm_progress *callback, void *user);
/* Receives lines that say which method was chosen, and what ruled out the others. */
void zm_on_explain(zm_context *context, zm_writer *callback, void *user);

/* ---- Games ---- */

typedef struct zm_game zm_game;

/* `name` is the path of a rules file, a bundled game or an octal code, tried in that order. */
zm_status zm_game_open(zm_context *context, const char *name, zm_game **game);
/* Reads rules from memory. `name` stands for the file in messages. */
zm_status zm_game_parse(zm_context *context, const char *name, const char *rules, size_t length,
                        zm_game **game);
void zm_game_free(zm_game *game);
const char *zm_game_title(const zm_game *game); /* "" when it has none */
const char *zm_game_rules(const zm_game *game);
bool zm_game_is_scoring(const zm_game *game);
/* The bundled games in alphabetical order; NULL past the last. */
const char *zm_bundled_name(size_t index);

/* ---- Positions and moves ---- */

typedef struct zm_position zm_position;

/* `words` are as on the command line: {"x=3", "y=4"}, {"2,7,9"}, {"5", "+", "7"}. */
zm_status zm_position_new(zm_game *game, const char *const *words, size_t count,
                          zm_position **position);
zm_status zm_position_copy(const zm_position *position, zm_position **copy);
void zm_position_free(zm_position *position);
/* The state as "x=3 y=4". Valid until the position changes. */
const char *zm_position_text(const zm_position *position);
int zm_position_turn(const zm_position *position);
/* What the moves played on this position have brought to player 0 or 1, and the payoff once the
 * game is over. */
int64_t zm_position_total(const zm_position *position, int player);
/* Calls `visit` with each legal move in rule order, until it returns false. `visit` must not
 * call the library with this game. */
zm_status zm_position_moves(const zm_position *position,
                            bool (*visit)(void *user, const char *move), void *user);
/* Plays a move such as "left", "take(2)" or "2:take(3)". A move that is not legal is ZM_INVALID,
 * and leaves the position as it was. */
zm_status zm_position_play(zm_position *position, const char *move);

/* ---- Solving ---- */

typedef enum { ZM_LOSS = -1, ZM_DRAW = 0, ZM_WIN = 1 } zm_outcome;

/* Flags of zm_solve. */
enum {
    ZM_WITH_GRUNDY = 1,
    ZM_WITH_LINE = 2,
    ZM_WITH_CHOICE = 4 /* the move that wins fastest or loses slowest, as far as that is known */
};

/* No list of moves is longer than this. */
#define ZM_MOVE_LIMIT 100000

/* For the player to move. The library allocates it, and later versions may add to its end. */
typedef struct {
    zm_outcome outcome;
    int64_t margin, score[2]; /* in a scoring game; the mover's total first */
    int64_t grundy;
    const char *const *best;
    size_t best_count;
    const char *const *line;
    size_t line_count;
    const char *choice; /* NULL when there is no move */
    bool truncated;     /* `best` or `line` stopped at ZM_MOVE_LIMIT */
    bool unproved;      /* see zm_allow_unproved */
    const char *method;
} zm_solution;

/* Lists at most `most_moves` best moves; SIZE_MAX asks for all. The game keeps its tables, so
 * later positions with the same params often cost nothing. */
zm_status zm_solve(const zm_position *position, unsigned flags, size_t most_moves,
                   zm_solution **solution);
void zm_solution_free(zm_solution *solution);

/* ---- Tables ---- */

typedef enum { ZM_OUTCOME, ZM_GRUNDY, ZM_MARGIN, ZM_SCORE } zm_value;

/* A cell whose position lies outside the domains. */
#define ZM_NO_CELL INT64_MIN

typedef struct {
    const char *name;
    int64_t low, high;
} zm_axis;

typedef struct {
    int64_t value;
    uint64_t cells;
} zm_count;

/* The library allocates it, and later versions may add to its end. */
typedef struct {
    zm_value value;
    const zm_axis *axes;
    size_t axis_count;
    const int64_t *cells; /* last axis fastest; NULL when only counting */
    size_t cell_count;
    const zm_count *counts; /* by rising value; only when counting */
    size_t value_count;
    bool unproved;
    const char *method;
} zm_table;

/* Each word "name=lo..hi" is an axis; the other words are as for zm_position_new. It takes 8
 * bytes a cell, or with `count_only` no more than the method needs. */
zm_status zm_table_fill(zm_game *game, const char *const *words, size_t count, zm_value value,
                        bool count_only, zm_table **table);
void zm_table_free(zm_table *table);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
