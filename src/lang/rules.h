/* The checked, typed form of a rules file: what the interpreter, the analyses, the code generator
 * and the prover read. It never changes once it is made.
 *
 * A type is a depth: 0 for an integer, 1 for a list of integers, and so on. Expressions have no
 * side effects, and their operands are evaluated from left to right. The front end has already
 * rewritten `a += b`, `a < b < c`, `a not in b`, `indices(a)`, `pow(a, b)`, unpacking (of `zip` and
 * `enumerate`, to a loop over indices), and a list used as a condition; nothing is constant-folded
 * but a minus sign before a number. */
#pragma once

#include "base/arena.h"
#include "lang/builtins.h"

enum {
    RULES_SIZE_LIMIT = 1 << 20, /* bytes */
    NESTING_LIMIT = 100,        /* brackets, blocks, loops of one comprehension, move arguments */
    HEIGHT_LIMIT = 1000,        /* operators above one another in an expression */
    DEPTH_LIMIT = 16,           /* lists within lists */
    CALL_LIMIT = 5000,          /* calls in progress */
    LIST_LIMIT = 100000000      /* elements */
};

/* Both count from 1. Line 0 is the formula. */
typedef struct {
    int line, column;
} Place;

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Variable Variable;
typedef struct Function Function;
typedef struct Move Move;

typedef struct {
    Expr **at;
    size_t count;
} Exprs;

typedef struct {
    Stmt **at;
    size_t count;
} Block;

typedef struct {
    Variable **at;
    size_t count;
} Variables;

/* The integers allowed, at any depth. A state variable declared without one has `low` 0. */
typedef struct {
    Expr *low, *high; /* NULL for an open end */
    Expr *members;    /* instead of the ends: a list such as "+-" */
    bool is_text;     /* the integers are characters */
} Domain;

typedef enum { VARIABLE_PARAM, VARIABLE_STATE, VARIABLE_CONSTANT, VARIABLE_LOCAL } VariableKind;

struct Variable {
    const char *name; /* any UTF-8; not unique among locals */
    Place place;
    VariableKind kind;
    size_t index; /* in Rules.params, .state or .constants, or in Function.locals or Rules.locals */
    int depth;
    bool is_text;      /* a param, state variable or argument that prints as characters */
    bool is_sorted;    /* its outermost list is kept sorted */
    bool may_be_unset; /* a local that some read may reach before any assignment: an error */
    Exprs lengths;     /* of a param or state variable: one for each level, NULL where it is free */
    Domain domain;
    Expr *value;    /* a constant's value, or a default; else NULL */
    Variable *twin; /* links a param or state variable and the judge's variable of its name */
    struct Inference *inference; /* the checker's notes */
};

/* A range, a comprehension, a written-out list or a conditional of these yields its elements one
 * at a time to a comprehension's loop, to `in`, and to the built-ins that are folds, so an element
 * after the one that decides is not evaluated. A `for` statement and a move's argument first build
 * their list, unless it is a range or a conditional that picks one. */
typedef enum {
    EXPR_NUMBER,   /* number */
    EXPR_VARIABLE, /* variable */
    EXPR_TURN,
    EXPR_LIST,   /* the operands are the elements; is_text for a "literal" */
    EXPR_FORMAT, /* text: the operands as `print` shows each, with nothing between them */

    EXPR_NEGATE,
    EXPR_INVERT,
    EXPR_NOT,

    /* Two integers; see numbers/arithmetic.h. */
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,
    EXPR_DIVIDE,
    EXPR_MODULO,
    EXPR_POWER,
    EXPR_SHIFT_LEFT,
    EXPR_SHIFT_RIGHT,
    EXPR_BIT_AND,
    EXPR_BIT_OR,
    EXPR_BIT_XOR,
    EXPR_MIN,
    EXPR_MAX,

    /* Two values of one depth. */
    EXPR_EQUAL,
    EXPR_NOT_EQUAL,
    EXPR_LESS,
    EXPR_LESS_EQUAL,
    EXPR_GREATER,
    EXPR_GREATER_EQUAL,

    EXPR_AND, /* stops early, and gives 0 or 1 */
    EXPR_OR,
    EXPR_CONDITIONAL, /* condition, then, otherwise */
    EXPR_IN,          /* element, list; stops at the first match */
    EXPR_RANGE,       /* low, high */
    EXPR_INDEX,       /* list, index; counts from the end only for a negative EXPR_NUMBER */
    EXPR_SLICE,       /* list, start, stop, step; the last three may be NULL; negatives as above */
    EXPR_CONCAT,
    EXPR_REPEAT,        /* list, count */
    EXPR_COMPREHENSION, /* the element; loops */
    EXPR_BUILTIN,       /* builtin; the operands are its arguments, but gcd(a, b) is gcd([a, b]) */
    EXPR_CALL,          /* function; the operands are the arguments */
    EXPR_QUERY          /* query, keywords, move; every variable without a default has a keyword */
} ExprKind;

/* Groups for `case EXPR_ARITHMETIC_KINDS:`. A switch over kinds has no `default`, and no test
 * relies on their order, so the compiler finds each place that a new kind must reach. */
// clang-format off
#define EXPR_UNARY_KINDS EXPR_NEGATE: case EXPR_INVERT: case EXPR_NOT
#define EXPR_ARITHMETIC_KINDS EXPR_ADD: case EXPR_SUBTRACT: case EXPR_MULTIPLY: case EXPR_DIVIDE: \
    case EXPR_MODULO: case EXPR_POWER: case EXPR_SHIFT_LEFT: case EXPR_SHIFT_RIGHT:               \
    case EXPR_BIT_AND: case EXPR_BIT_OR: case EXPR_BIT_XOR: case EXPR_MIN: case EXPR_MAX
#define EXPR_COMPARISON_KINDS EXPR_EQUAL: case EXPR_NOT_EQUAL: case EXPR_LESS:                    \
    case EXPR_LESS_EQUAL: case EXPR_GREATER: case EXPR_GREATER_EQUAL
/* Those that always give an integer, but for EXPR_NUMBER; those that always build a list; and
 * those that may give either. With EXPR_NUMBER, they are all. */
#define EXPR_INTEGER_KINDS EXPR_TURN: case EXPR_UNARY_KINDS: case EXPR_ARITHMETIC_KINDS:          \
    case EXPR_COMPARISON_KINDS: case EXPR_AND: case EXPR_OR: case EXPR_IN
#define EXPR_LIST_KINDS EXPR_LIST: case EXPR_FORMAT: case EXPR_RANGE: case EXPR_SLICE:            \
    case EXPR_CONCAT: case EXPR_REPEAT: case EXPR_COMPREHENSION
#define EXPR_ANY_DEPTH_KINDS EXPR_VARIABLE: case EXPR_CONDITIONAL: case EXPR_INDEX:               \
    case EXPR_BUILTIN: case EXPR_CALL: case EXPR_QUERY
// clang-format on

typedef enum {
    QUERY_MORE,
    QUERY_WINS,
    QUERY_LOSES,
    QUERY_DRAWS,
    QUERY_GRUNDY,
    QUERY_MARGIN,
    QUERY_SCORE,
    QUERY_REMOTENESS,
    QUERY_ENDLESS,
    QUERY_BEST /* of depth 2, each move's arguments are flattened into one list of integers */
} Query;

/* As the judge block spells it; NULL past the last. */
const char *query_name(size_t index);

/* `for variable in source if filter`, or an argument of a move. */
typedef struct {
    Variable *variable;
    Expr *source;
    Expr *filter; /* may be NULL */
} Loop;

typedef struct {
    Loop *at;
    size_t count;
} Loops;

typedef struct {
    const char *name;
    Place place;
    const Variable *target; /* a param or state variable; NULL for `turn` */
    Expr *value;
    bool each;
} Keyword;

struct Expr {
    ExprKind kind;
    Place place;
    int depth;
    Exprs operands;
    int64_t number;
    bool is_text; /* a text literal or a character literal */
    Variable *variable;
    Builtin builtin;
    const Function *function;
    Loops loops;
    Query query;
    Keyword *keywords;
    size_t keyword_count;
    const Move *move;

    /* The front end's notes. */
    const char *name;
    int height;
    struct Type *type;
};

/* One pair of brackets in a `read`. */
typedef struct {
    Expr *exact;      /* `[n]`; NULL when the list brings its own length */
    Expr *low, *high; /* `[low..high]`; NULL for an open end */
} ReadLength;

typedef struct {
    Place place;
    Variable *variable;
    ReadLength *lengths; /* outermost first, one for each level of the variable's depth */
    size_t length_count;
    Domain domain;
    bool is_distinct, is_sorted, is_tree;
    Exprs
        words; /* of `in ["Alice", "Bob"]`; the item is then a word of their letters and lengths */
    Expr *total;  /* may be NULL */
    size_t index; /* among all the items of the judge block */
} ReadItem;

/* A target is an EXPR_VARIABLE, local or state, under any number of EXPR_INDEX. */
typedef enum {
    STMT_ASSIGN, /* all the values are evaluated, then stored in the targets from left to right */
    STMT_APPEND, /* targets[0] += value, for lists; the value is evaluated first */
    STMT_DELETE, /* targets[0], an EXPR_INDEX */
    STMT_IF,     /* value, body, otherwise */
    STMT_FOR,    /* targets[0], a local, over value as it was when the loop began; body */
    STMT_WHILE,  /* value, body */
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN,  /* value; a function that ends without one is an error */
    STMT_REQUIRE, /* value */
    STMT_GAIN,    /* value */
    STMT_GIVE,    /* value */
    STMT_AGAIN,
    STMT_PART, /* values; one outside the domains ends the move at once, as not legal */
    STMT_READ, /* items; values are those after `until`, one for each of the first items */
    STMT_PRINT /* values */
} StmtKind;

struct Stmt {
    StmtKind kind;
    Place place;
    Exprs targets, values;
    Expr *value;
    Block body, otherwise;
    ReadItem *items;
    size_t item_count;
    bool is_choice; /* `print one of lines`, whose only value is `lines[:1]` */
};

/* A `def` has one Function for each combination of depths that it is called with. */
struct Function {
    const char *name;
    Place place;
    size_t index;
    Variables locals; /* the parameters come first */
    size_t parameter_count;
    int depth; /* of the result */
    Block body;
    struct Type *type; /* the checker's notes */
};

/* After the body, each state variable in turn is sorted if need be and tested against its
 * domain, which sees the new values of the earlier ones. */
struct Move {
    const char *name;
    Place place;
    size_t index;
    Loops arguments; /* without filters; the body never assigns them */
    Expr *guard;     /* may be NULL */
    Block body;
    bool has_parts;
};

typedef enum { END_WIN, END_LOSE, END_DRAW, END_WINNER, END_OVER } EndKind;

typedef struct {
    EndKind kind;
    Place place;
    Expr *condition;
    Expr *winner; /* for END_WINNER; evaluated once the condition holds; not 0 or 1 is an error */
} EndRule;

typedef struct {
    const char *file_name, *source, *title;
    Variables params, state, constants;
    Variables locals; /* of all code outside functions, the judge block's too */
    Function **functions;
    size_t function_count;
    Move *moves;
    size_t move_count;
    EndRule *end_rules;
    size_t end_rule_count;
    zm_outcome stuck;
    Expr *payoff; /* may be NULL */

    bool is_script; /* see rules_read_script */
    bool has_judge;
    Block judge;
    size_t read_item_count;
    Variable *judge_turn; /* the judge's variable `turn`, if it has one */

    const char *formula_source;
    Expr *formula; /* see rules_read */

    /* Where each trait first shows; line 0 if it does not. */
    Place partisan_at, scoring_at, again_at, parts_at, stuck_at;
    bool is_partisan, is_scoring, has_again, has_parts;
    bool has_gains;     /* or gives */
    bool allows_sums;   /* no scoring, `again` or end rule */
    bool allows_grundy; /* also impartial, and stuck loses; play must still be free of cycles */

    Arena arena;
} Rules;

/* `formula`, unless NULL, is an integer expression that may use all that an end rule may. */
Rules *rules_read(Context *context, const char *file_name, const char *bytes, size_t length,
                  const char *formula);
/* A program in the language, for writing out and not for solving: its params are global variables,
 * which functions and the judge block may assign. */
Rules *rules_read_script(Context *context, const char *bytes, size_t length);
void rules_free(Context *context, Rules *rules);
/* Frees the rules, and gives them with `stuck loses` and `stuck wins` swapped, in their text too.
 */
Rules *rules_make_misere(Context *context, Rules *rules);

/* Fails as ZM_INVALID with the file, line and column, and the line with a caret. */
bool rules_fail(Context *context, const Rules *rules, Place place, const char *format, ...)
    PRINTF_LIKE(4);
/* Each fails, naming the line that is in the way, unless the rules allow it. */
bool rules_require_grundy(Context *context, const Rules *rules);
bool rules_require_forms(Context *context, const Rules *rules);
bool rules_require_genus(Context *context, const Rules *rules);
bool rules_require_sums(Context *context, const Rules *rules);
bool rules_require_scoring(Context *context, const Rules *rules);

typedef bool ExprTest(const Expr *expr, const void *user);

/* Whether `test` holds for the expression, which may be NULL, or any inside it. It does not follow
 * calls. */
bool expr_contains(const Expr *expr, ExprTest *test, const void *user);
bool domain_contains(Domain domain, ExprTest *test, const void *user);
/* Likewise for a statement's own targets and values, without its blocks or the items it reads. */
bool stmt_contains(const Stmt *stmt, ExprTest *test, const void *user);
bool expr_is_variable(const Expr *expr, const void *variable);

static inline bool rules_have_list_state(const Rules *rules) {
    for (size_t i = 0; i < rules->state.count; i++)
        if (rules->state.at[i]->depth) return true;
    return false;
}

static inline bool expr_reads(const Expr *expr, const Variable *variable) {
    return expr_contains(expr, expr_is_variable, variable);
}
