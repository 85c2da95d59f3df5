#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "play_menu.h"

enum { LONGEST_ENTRY = 1 << 16, LONGEST_DRAWN_STREAK = 1000 };

/* The positions in which the person has moved, latest first. */
typedef struct Past {
    zm_position *position;
    struct Past *earlier;
} Past;

typedef struct {
    Call *call;
    zm_position *position;
    Past *past;
    Menu menu;
    int person;        /* 0 or 1 */
    double time_limit; /* for each step, so that the person's thinking does not count */
    int drawn_streak;  /* the opponent's moves in a row in drawn or endless positions */
    bool is_over, has_warned;
    char entry[LONGEST_ENTRY];
} Match;

static bool print_params(void *user, const char *bytes, size_t length) {
    (void)user;
    fputs("Params: ", stdout);
    fwrite(bytes, 1, length, stdout);
    putchar('\n');
    return true;
}

static bool print_board(void *user, const char *bytes, size_t length) {
    (void)user;
    fwrite(bytes, 1, length, stdout);
    return true;
}

static void print_position(const Match *match) {
    const char *text = zm_position_text(match->position);
    printf("\nPosition: %s\n", *text ? text : "nothing is left");
    zm_position_draw(match->position, print_board, NULL);
    if (zm_game_is_scoring(match->call->game))
        printf("Totals: you %" PRId64 ", Zermelo %" PRId64 "\n",
               zm_position_total(match->position, match->person),
               zm_position_total(match->position, !match->person));
}

static zm_status think(Match *match, zm_solution **solution) {
    fflush(stdout);
    zm_status status = zm_solve(match->position, ZM_WITH_CHOICE, 0, solution);
    progress_clear();
    if (status == ZM_OK && (*solution)->unproved && !match->has_warned) {
        notice_unproved();
        match->has_warned = true;
    }
    return status;
}

/* The person's outcome if both play their best from here; when scoring, past gains count too. */
static zm_outcome prospect(const Match *match, const zm_solution *solution) {
    int sign = zm_position_turn(match->position) == match->person ? 1 : -1;
    return (zm_outcome)(sign * solution->prospect);
}

static void announce_result(Match *match, const zm_solution *solution) {
    zm_outcome outcome = prospect(match, solution);
    print_position(match);
    printf("Game over: %s.\n", outcome == ZM_WIN    ? "you win"
                               : outcome == ZM_LOSS ? "you lose"
                                                    : "it is a draw");
    match->is_over = true;
}

/* Makes the opponent's move, or ends the game if the player to move has none. */
static zm_status move_or_end(Match *match) {
    zm_solution *solution = NULL;
    zm_status status = think(match, &solution);
    if (status != ZM_OK) return status;
    bool is_drawn = solution->endless ||
                    (solution->outcome == ZM_DRAW && !zm_game_is_scoring(match->call->game));
    match->drawn_streak = is_drawn ? match->drawn_streak + 1 : 0;
    if (!solution->choice || match->drawn_streak > LONGEST_DRAWN_STREAK) {
        announce_result(match, solution);
    } else {
        printf("Zermelo plays %s.\n", solution->choice);
        status = zm_position_play(match->position, solution->choice);
    }
    zm_solution_free(solution);
    return status;
}

static zm_status give_hint(Match *match) {
    zm_solution *solution = NULL;
    zm_status status = think(match, &solution);
    if (status != ZM_OK) return status;
    zm_outcome outcome = prospect(match, solution);
    if (solution->choice)
        printf("Hint: %s. With best play on both sides, it is a %s for you.\n", solution->choice,
               zm_outcome_name(outcome));
    else
        announce_result(match, solution);
    zm_solution_free(solution);
    return ZM_OK;
}

static bool take_back(Match *match) {
    Past *past = match->past;
    if (!past) return false;
    zm_position_free(match->position);
    match->position = past->position;
    match->past = past->earlier;
    free(past);
    return true;
}

/* Leaves the match as it was unless the status is ZM_OK. */
static zm_status make_move(Match *match, const char *move) {
    zm_position *next = NULL;
    zm_status status = zm_position_copy(match->position, &next);
    if (status == ZM_OK) status = zm_position_play(next, move);
    if (status != ZM_OK) {
        zm_position_free(next);
        return status;
    }
    Past *past = malloc(sizeof *past);
    if (past) {
        *past = (Past){match->position, match->past};
        match->past = past;
    } else {
        zm_position_free(match->position); /* the game goes on without this step of undo */
    }
    match->position = next;
    match->drawn_streak = 0;
    printf("You play %s.\n", move);
    return ZM_OK;
}

/* Gives the next line without the space around it, or NULL at the end of the input. */
static const char *read_entry(Match *match) {
    fputs("Your move> ", stdout);
    if (fflush(stdout) != 0 || interrupted()) return NULL;
    size_t length = 0;
    int c;
    while ((c = getchar()) != '\n' && c != EOF)
        if (length < LONGEST_ENTRY - 1) match->entry[length++] = (char)(c ? c : '?');
    while (length && isspace((unsigned char)match->entry[length - 1])) length--;
    match->entry[length] = '\0';
    const char *entry = match->entry + strspn(match->entry, " \t");
    if (c == EOF || !isatty(STDIN_FILENO)) puts(entry); /* no terminal has echoed the line's end */
    zm_set_time_limit(match->call->context, match->time_limit);
    return interrupted() || (c == EOF && !length) ? NULL : entry;
}

/* A move by name or by number. Gives the reason and ZM_INVALID if it is not legal. */
static zm_status try_move(Match *match, const char *entry) {
    int64_t number = 0;
    char *numbered = NULL;
    if (zm_read_integer(match->call->context, entry, &number) == ZM_OK) {
        if (number < 1 || (uint64_t)number > match->menu.move_count) {
            printf("There is no move number %s: they run from 1 to %" PRIu64 ".\n", entry,
                   match->menu.move_count);
            return ZM_INVALID;
        }
        numbered = menu_move(&match->menu, (uint64_t)number);
    }
    zm_status status = make_move(match, numbered ? numbered : entry);
    free(numbered);
    if (status == ZM_INVALID) printf("Try again: %s\n", zm_message(match->call->context));
    return status;
}

static void print_instructions(void) {
    puts("Enter a move by its name or [number], or hint, undo or quit.");
}

/* Asks until the position changes or the match ends. */
static zm_status ask_person(Match *match) {
    print_position(match);
    menu_print(&match->menu);
    while (!match->is_over) {
        const char *entry = read_entry(match);
        zm_status status;
        if (!entry || strcasecmp(entry, "quit") == 0) {
            match->is_over = true;
        } else if (strcasecmp(entry, "hint") == 0) {
            if ((status = give_hint(match)) != ZM_OK) return status;
        } else if (strcasecmp(entry, "undo") == 0) {
            if (take_back(match)) break;
            puts("There is no move of yours to undo.");
        } else if (!*entry || strcasecmp(entry, "help") == 0 || strcmp(entry, "?") == 0) {
            print_instructions();
        } else if ((status = try_move(match, entry)) != ZM_INVALID) {
            return status;
        }
    }
    return ZM_OK;
}

static zm_status take_turn(Match *match) {
    zm_set_time_limit(match->call->context, match->time_limit);
    if (zm_position_turn(match->position) != match->person) return move_or_end(match);
    zm_status status = menu_fill(&match->menu, match->position);
    progress_clear();
    if (status != ZM_OK) return status;
    bool is_stuck = match->menu.is_complete && !match->menu.move_count;
    return is_stuck ? move_or_end(match) : ask_person(match);
}

static zm_status play_match(Match *match) {
    bool goes_second = option_text(match->call, "second") != NULL;
    match->person = zm_position_turn(match->position) ^ goes_second;
    const char *title = zm_game_title(match->call->game);
    printf("%s%sYou move %s.\n", title, *title ? ". " : "", goes_second ? "second" : "first");
    print_instructions();
    zm_status status = zm_position_params(match->position, print_params, NULL);
    if (status == ZM_OK && goes_second) print_position(match);
    while (status == ZM_OK && !match->is_over && !interrupted() && !ferror(stdout))
        status = take_turn(match);
    return status;
}

static int run_play(Call *call) {
    int code = open_game(call);
    if (code != EXIT_ANSWERED) return code;
    Match match = {.call = call};
    option_seconds(call, "time-limit", &match.time_limit);
    zm_status status =
        zm_position_new(call->game, call->operands, call->operand_count, &match.position);
    code = report(call, status == ZM_OK ? play_match(&match) : status);
    while (take_back(&match)) continue;
    zm_position_free(match.position);
    menu_clear(&match.menu);
    return code;
}

static const Option options[] = {{"second", NULL, "let the opponent move first", 0}, {0}};

const Command play_command = {
    .name = "play",
    .summary = "Play against a perfect opponent",
    .usage = "GAME [POSITION]",
    .details = "Enter a move by its name, such as take(2), or by its number in the list; or\n"
               "hint, undo or quit. The opponent wins as fast and loses as slowly as it can,\n"
               "where that is affordable, and takes a win in one. The time limit holds for each\n"
               "of its moves.",
    .example = "zermelo play wythoff 12 17\n"
               "zermelo play nim 3 + 4 + 5 --second",
    .options = options,
    .run = run_play,
};
