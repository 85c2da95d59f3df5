/* Zermelo: an exact solver for two-player games of perfect information.
 *
 * Make a context, open a game, set a position and solve it. A call that can fail returns a
 * zm_status, and zm_message then gives the cause. The library never prints, exits or aborts
 * (but see "Limits" in library.md for GMP).
 * A context and all that is made from it belong to one thread at a time. Free positions and
 * results before their game, and games before their context. Every _free accepts NULL.
 * The library allocates each result, so later versions may add fields to its end. */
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
/* Games opened later have `stuck loses` and `stuck wins` swapped; others are ZM_INVALID. */
void zm_set_misere(zm_context *context, bool is_misere);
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
bool zm_game_has_end_rules(const zm_game *game);
enum { ZM_IS_PARAM = 1, ZM_IS_LIST = 2, ZM_IS_TEXT = 4, ZM_HAS_DEFAULT = 8 };
/* The names of the params and then of the state variables, with those flags; NULL past the last. */
const char *zm_game_variable(const zm_game *game, size_t index, unsigned *flags);
/* The bundled games in alphabetical order; NULL past the last. */
const char *zm_bundled_name(size_t index);
/* That game's rules, even where a file has its name. */
const char *zm_bundled_rules(size_t index);

/* ---- Positions and moves ---- */

typedef struct zm_position zm_position;

/* Reads one integer, such as 1000000, 1_000_000, 1e6 or 10^6. */
zm_status zm_read_integer(zm_context *context, const char *text, int64_t *value);
/* `words` are as on the command line: {"x=3", "y=4"}, {"2,7,9"}, {"5", "+", "7"}. After a
 * "+" may come another game's name and its position, or a value such as "{1|-1}". */
zm_status zm_position_new(zm_game *game, const char *const *words, size_t count,
                          zm_position **position);
zm_status zm_position_copy(const zm_position *position, zm_position **copy);
void zm_position_free(zm_position *position);
/* The state as "x=3 y=4". Valid until the position changes. */
const char *zm_position_text(const zm_position *position);
/* Writes the params as "k=3 piles=[2,7,9]", or nothing if the game has none. */
zm_status zm_position_params(const zm_position *position, zm_writer *write, void *user);
/* Draws the state's boards as lines of text, with numbered rows and columns; or writes nothing. */
zm_status zm_position_draw(const zm_position *position, zm_writer *write, void *user);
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

/* Receives `count` moves: `first`, and those whose last argument is 1, 2, ... greater. Return
 * false to stop. */
typedef bool zm_run_visitor(void *user, const char *first, uint64_t count);

/* Visits the legal moves in rule order, as runs, in a fraction of a second however many there
 * are. If they are too many to try, `*complete` is false: moves may then be missing, and of a
 * long run only the start and the end are known to be legal. */
zm_status zm_position_runs(const zm_position *position, zm_run_visitor *visit, void *user,
                           bool *complete);

/* ---- The values of partisan games; player 0 is Left ---- */

/* No form is written with more characters than this. */
#define ZM_FORM_LIMIT 1000000

/* The texts are in the ASCII notation of CGSuite. */
typedef struct {
    const char *canonical;
    bool truncated;     /* it, or the atomic weight, stopped at ZM_FORM_LIMIT and ends in "..." */
    char outcome_class; /* 'L', 'R', 'N' or 'P' */
    const char *stops[2], *mean, *temperature;
    const char *atomic_weight; /* NULL unless the game is all small */
    /* For a comparison, "<", ">", "==" or "||", and the rest is of the difference; else NULL. */
    const char *relation;
    bool holds;
} zm_form;

/* Simplifies a sum such as "{2|1} + * - 1/2", or compares two, as in "^ > 0". */
zm_status zm_evaluate(zm_context *context, const char *expression, zm_form **form);
/* Writes its thermograph as SVG. */
zm_status zm_form_draw(const zm_form *form, zm_writer *write, void *user);
/* Not for the form of a solution, which is freed with that. */
void zm_form_free(zm_form *form);

/* ---- Solving ---- */

typedef enum { ZM_LOSS = -1, ZM_DRAW = 0, ZM_WIN = 1 } zm_outcome;

/* "loss", "draw" or "win". */
const char *zm_outcome_name(zm_outcome outcome);

/* Flags of zm_solve. */
enum {
    ZM_WITH_GRUNDY = 1,
    ZM_WITH_LINE = 2,
    ZM_WITH_CHOICE = 4, /* the move that wins fastest or loses slowest, as far as that is known */
    ZM_WITH_FORM = 8,
    ZM_WITH_REMOTENESS = 16,
    ZM_WITH_GENUS = 32,
    ZM_FASTEST = 64 /* in the line, the winner hurries and the loser delays */
};

/* No list of moves is longer than this. */
#define ZM_MOVE_LIMIT 100000

/* For the player to move. */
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

    const zm_form *form;
    int64_t remoteness; /* moves left when the winner hurries and the loser delays; -1 for a draw */
    const char *genus;
    bool endless; /* best play in a scoring game never ends; `margin` and `score` are then 0 */
    zm_outcome prospect; /* with ZM_WITH_CHOICE: the outcome if the totals so far count too */
} zm_solution;

/* Lists at most `most_moves` best moves; SIZE_MAX asks for all. The game keeps its tables, so
 * later positions with the same params often cost nothing. */
zm_status zm_solve(const zm_position *position, unsigned flags, size_t most_moves,
                   zm_solution **solution);
void zm_solution_free(zm_solution *solution);

/* Receives the values of each zm_solve as soon as they are known, before any move is listed. It
 * must not call the library. */
void zm_on_value(zm_context *context, void (*callback)(void *user, const zm_solution *values),
                 void *user);
/* Has zm_solve save the table of a board's search to this file from time to time, and go on from
 * it. A damaged file, or one of another position, is ZM_INVALID. The path is not copied; NULL is
 * none. */
void zm_set_checkpoint(zm_context *context, const char *path);

/* ---- Tables ---- */

/* A cell of the last four stands for a text, as long as its game lives. */
typedef enum {
    ZM_OUTCOME,
    ZM_GRUNDY,
    ZM_MARGIN,
    ZM_SCORE,
    ZM_REMOTENESS,
    ZM_CANONICAL,
    ZM_CLASS,
    ZM_TEMPERATURE,
    ZM_GENUS
} zm_value;

/* A cell whose position lies outside the domains. */
#define ZM_NO_CELL INT64_MIN
/* In a table that has `endless`: the margin or score of endless play, or its negative. */
#define ZM_ENDLESS INT64_MAX

typedef struct {
    const char *name;
    int64_t low, high;
} zm_axis;

typedef struct {
    int64_t value;
    uint64_t cells;
} zm_count;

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
    bool endless;
} zm_table;

/* Each word "name=lo..hi" is an axis; the other words are as for zm_position_new. It takes 8
 * bytes a cell, or with `count_only` no more than the method needs. Only then can an axis be a
 * list, as for zm_table_stream; its `low` and `high` bound the list's integers. */
zm_status zm_table_fill(zm_game *game, const char *const *words, size_t count, zm_value value,
                        bool count_only, zm_table **table);
void zm_table_free(zm_table *table);
/* The cell that a table of this game would write as `text`, such as "loss", "12" or "{1|0}". */
zm_status zm_read_cell(zm_game *game, zm_value value, const char *text, int64_t *cell);

typedef enum {
    ZM_TEXT,
    ZM_CSV,
    ZM_JSON,
    ZM_BFILE, /* one axis */
    ZM_PNG,   /* one or two axes, like ZM_SVG */
    ZM_SVG,
    ZM_COLOURED_TEXT, /* for a terminal */
    ZM_SEQUENCE       /* one axis: "k n" lines, where n is the k-th cell that is kept, from k = 1 */
} zm_format;

/* Writes a table of `game`; unless `only` is NULL, just the cells with that value. Counts can be
 * text, CSV or JSON. A picture takes a byte for each cell, and the rest no memory. */
zm_status zm_table_write(const zm_game *game, const zm_table *table, zm_format format,
                         const int64_t *only, zm_writer *write, void *user);

/* zm_table_fill and zm_table_write in one. Here a word such as "a:1..3=0..4" is an axis too, over
 * the lists of those lengths and values. Such a table is text, CSV or JSON, and stores no cells:
 * `write` gets each row once it is solved, and must not call the library with this game. `unproved`
 * may be NULL. */
zm_status zm_table_stream(zm_game *game, const char *const *words, size_t count, zm_value value,
                          zm_format format, const int64_t *only, zm_writer *write, void *user,
                          bool *unproved);

/* ---- Formulas and proofs ---- */

typedef enum {
    ZM_UNDECIDED, /* nothing was found or decided; `method` says why */
    ZM_CHECKED,   /* the formula agrees on the positions that were solved, and nothing more */
    ZM_PROVED,
    ZM_REFUTED
} zm_standing;

typedef struct {
    zm_standing standing;
    /* True just where the player to move loses, or equal to the Grundy value or the margin. NULL if
     * there is none, or if there is a period and the formula would be too long to read. */
    const char *formula;
    const char *method;
    /* When checked on a table, its box; when refuted, the smallest counterexample, in both ends.
     * There are none if the state has a list. */
    const zm_axis *variables;
    size_t variable_count;
    int64_t truth;             /* at the counterexample: a zm_outcome, Grundy value or margin */
    int64_t preperiod, period; /* the least, for one variable; a period of 0 is none */
    /* If asked for, the obligations in SMT-LIB, true or not; NULL if there are none. */
    const char *certificate;
    bool rests_on_theorem; /* a step is a named theorem, and has no certificate */

    const char *draws; /* for outcomes: true just where the game is drawn; NULL if none is known */
    bool is_for_starts;
    /* When refuted, a word such as "a=[1,2]" for each variable. */
    const char *const *counterexample;
    size_t counterexample_count;
    /* When checked on examples instead of a box: their number, the most elements in one, and the
     * largest magnitude. It may also be proved for every list of up to `proved_length` elements. */
    size_t positions, longest, proved_length;
    int64_t largest;
} zm_proof;

/* Makes zm_pattern and zm_prove speak only of the positions that the judge block can ask about. */
void zm_set_starts_only(zm_context *context, bool is_for_starts);

/* `words` fix params, as for zm_position_new; integer params with no value and no default stay
 * open. `value` is one of the first three. Each gives up by itself, mostly within seconds; the
 * period of a heap game is sought for a minute, or until the time limit. */
zm_status zm_pattern(zm_game *game, const char *const *words, size_t count, zm_value value,
                     bool with_certificate, zm_proof **proof);
zm_status zm_prove(zm_game *game, const char *const *words, size_t count, zm_value value,
                   const char *formula, bool with_certificate, zm_proof **proof);
void zm_proof_free(zm_proof *proof);

/* ---- Contest problems; these need rules with a judge block ---- */

/* Answers a contest input. `write` is called only once the whole answer is known, so a failure
 * writes nothing. */
zm_status zm_judge(zm_game *game, const char *input, size_t length, bool check_constraints,
                   zm_writer *write, void *user);
/* Straight after zm_judge: whether the answer rests on a formula that was only checked. */
bool zm_judge_is_unproved(const zm_game *game);

/* A field that is zero takes its default. */
typedef struct {
    size_t tests; /* 300, or fewer for a language that is slow to start */
    uint64_t seed;
    double run_limit; /* seconds of CPU time for each run of the solution; 2 */
    bool ignore_case;
    const char *checker; /* a file like the solution's, called as testlib's checkers are */
} zm_check_options;

/* More for zm_check_with. Set `size` to sizeof(zm_check_extras); a field that is zero is off. */
typedef struct {
    size_t size;
    const char *reference;     /* a solution that is tested first, then trusted past the solver */
    const char *const *inputs; /* files and folders of the user's own, then NULL */
    const char *validator;     /* in place of a checker, called as Kattis's output validators are */
    double seconds;            /* for which to go on with new seeds */
    size_t run_memory;         /* bytes; a solution that takes more crashes */
} zm_check_extras;

typedef enum { ZM_AGREES, ZM_WRONG_ANSWER, ZM_CRASH, ZM_TIME_LIMIT } zm_verdict;

/* Texts are lines that end with a newline, and are "" where they do not apply. */
typedef struct {
    zm_verdict verdict;
    size_t tests;                 /* up to and including the first that failed */
    const char *input, *expected; /* the smallest failing input that was found, and its answer */
    const char *got;              /* any bytes; cut short if far longer than the answer */
    size_t got_length;
    bool fully_shrunk;       /* false if shrinking ran out of its budget */
    const char *cause;       /* how the solution ended, and what it or the checker said */
    const char *explanation; /* why the answer is right */
    const char *coverage;    /* the sizes that were tried, and those out of reach */
    const char *entry;       /* the name of the method of a `class Solution`, with no newline */
    bool unproved;
    bool limits_reached;  /* by inputs whose answers were compared */
    bool answer_unknown;  /* the failing input is past the solver, so `expected` is "" */
    const char *warnings; /* what the sanitizers found, whatever the verdict */
} zm_report;

/* Runs a solution on generated inputs, with the caller's rights and in no sandbox. Give either
 * `path`, a source file or an executable, or `command`, which ends with NULL. A wrong
 * solution is ZM_OK with a verdict; one that does not compile is ZM_INVALID. It forks, and reaps
 * only its own children. */
zm_status zm_check(zm_game *game, const char *path, const char *const *command,
                   const zm_check_options *options, zm_report **report);
/* `extras` may be NULL too. */
zm_status zm_check_with(zm_game *game, const char *path, const char *const *command,
                        const zm_check_options *options, const zm_check_extras *extras,
                        zm_report **report);
void zm_report_free(zm_report *report);

typedef struct {
    const char *input, *answer;
    const char *kind; /* "small", "random" or "limit" */
} zm_test;

typedef struct {
    const zm_test *tests;
    size_t count;        /* fewer than were asked for if there are no more to be found */
    const char *skipped; /* lines on the inputs that were out of reach */
    bool unproved;
} zm_test_set;

/* Different inputs with a mix of sizes and answers. */
zm_status zm_make_tests(zm_game *game, size_t count, uint64_t seed, zm_test_set **set);
void zm_test_set_free(zm_test_set *set);

typedef enum { ZM_C, ZM_PYTHON } zm_language;

typedef struct {
    const char *source; /* one file, under 64 KiB, that needs only its language's own library */
    const char *method; /* "formula", "table", "search" and so on */
    bool unproved;
    /* If it was tried: on how many small inputs it agreed with the solver, and on how many of the
     * largest it was timed, with the most CPU time and bytes that it took. */
    size_t agreed, timed;
    double seconds;
    size_t memory;
    const char *warning; /* why it would not pass in 2 s and 256 MiB, or was not tried; or "" */
} zm_submission;

/* A program that answers the judge block's input; its C also compiles as C++. With `class_method`
 * it is a LeetCode `class Solution`, for ZM_C in C++. Trying it runs a compiler, as zm_check does,
 * and a wrong answer is then ZM_UNKNOWN. */
zm_status zm_make_submission(zm_game *game, zm_language language, const char *class_method,
                             bool tries_it, zm_submission **submission);
void zm_submission_free(zm_submission *submission);
/* Writes the source of a whole program in C, untried. */
zm_status zm_emit(zm_game *game, zm_writer *write, void *user);

typedef struct {
    const char *path; /* within the package, with `/` between folders */
    const char *bytes;
    size_t length;
} zm_package_file;

typedef struct {
    const zm_package_file *files;
    size_t file_count, test_count;
    const char *report; /* lines on the solutions, and on what was out of reach */
    bool unproved;
} zm_package;

/* A problem in the legacy version of the Kattis package format. `solutions` ends with NULL; each is
 * tested as by zm_check_with, and an input that defeats it joins the tests. */
zm_status zm_make_package(zm_game *game, size_t test_count, const char *const *solutions,
                          const zm_check_options *options, const zm_check_extras *extras,
                          zm_package **package);
void zm_package_free(zm_package *package);

/* ---- Surveys of octal games ---- */

/* The games of one shard. */
typedef struct {
    size_t proved, open;
    size_t kept; /* how many of them were in the file already */
} zm_survey_totals;

/* Looks for a period in the first `heaps` Grundy values of each game, on all threads, and appends
 * a line of JSON for it to the file at `path`. Games that the file already settles are skipped,
 * and a torn last line is mended. Each of `codes` is an octal code, or a range such as
 * "0.001..0.777". The call does the part numbered `shard`, from 1, of `shard_count`. */
zm_status zm_survey(zm_context *context, const char *const *codes, size_t count, size_t heaps,
                    size_t shard, size_t shard_count, const char *path, zm_survey_totals *totals);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
