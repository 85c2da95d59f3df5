/* Turning a script into C or Python: what the two writers share. */
#pragma once

#include "base/text.h"
#include "emit/script/entry.h"
#include "reduce/rewrite/usage.h"

/* What is known of a Variable or a Function. */
typedef struct {
    const char *name; /* NULL for a local that is out of scope */
    bool is_used;     /* read, or called */
    bool is_edited;   /* in place, so no other variable shares its lists; so is every global */
    bool is_hoisted;  /* declared at the top of its function, and not where it is first set */
    bool is_bound;    /* by a comprehension */
    bool is_native;   /* a function of the language's support file */
    bool is_recursive, is_in_progress;
} Note;

typedef struct {
    Context *context;
    const Rules *rules;
    Language language;
    const char *support, *kernel;
    const char *main_head; /* in C */
    const Function *entry; /* NULL for a whole program */

    Extents extents;
    Arena arena;
    WordSet nodes;
    VECTOR(Note *) notes;
    VECTOR(const Function *) functions; /* each after those that it calls, if it can be */
    VECTOR(const char *) names;         /* that are taken */
    VECTOR(const Variable *) in_scope;

    Text text;
    int indent;
    size_t names_before_loop; /* in C: those taken outside the loop that was opened last */
    bool allocates;           /* in C: the code since this was cleared makes temporary lists */
} Writer;

/* Set the fields up to the entry, and zero the rest. Free it in any case. */
bool writer_open(Writer *writer, bool has_entry);
void writer_free(Writer *writer);

/* ---- outline.c ---- */

Note *note_of(Writer *writer, const void *node);
/* Whether it has an effect that the program needs. */
bool stmt_is_live(Writer *writer, const Stmt *stmt);
bool block_is_live(Writer *writer, Block block);
/* Looks through `within` and `sized`. */
const Expr *plain(const Expr *expr);
/* The range in `(low..high)[::-1]`, or NULL. */
const Expr *falling_range(const Expr *list);
/* A method's own global whose default is `[[0] * 3] * 2`, say, keeps that size. */
bool is_array(const Variable *variable);
/* The condition without the tests of domains that cannot fail; NULL if nothing is left. */
const Expr *open_part(const Writer *writer, const Expr *condition);
bool block_stores(Block block, const Variable *variable);
/* Whether the block assigns something that the expression reads, or may. */
bool block_disturbs(Block block, const Expr *expr);
/* Whether the list must be copied to be kept in `keeper`, which may be NULL. */
bool needs_copy(Writer *writer, const Expr *list, const Variable *keeper);
/* Whether an index is known to be inside its list; or with `from_below` alone, at least 0. */
bool index_is_safe(const Writer *writer, const Expr *element, bool from_below);
/* Marks the locals of the body that cannot be declared where they are first set. */
void find_hoisted(Writer *writer, Block body, const Function *function);

/* ---- names.c ---- */

typedef struct {
    size_t names, variables;
} Scope;

bool name_is_reserved(const Writer *writer, const char *name, bool is_global);
/* A name like this one that nothing in scope has. */
const char *fresh(Writer *writer, const char *wish);
const char *declare_variable(Writer *writer, const Variable *variable);
void name_globals(Writer *writer);
Scope scope_begin(const Writer *writer);
void scope_end(Writer *writer, Scope scope);

/* ---- code.c ---- */

/* From the tightest. */
typedef enum {
    ATOM,
    UNARY,
    PRODUCT,
    SUM,
    BITS,
    COMPARISON,
    NEGATION,
    BOTH,
    EITHER,
    CHOICE
} Binding;

typedef struct {
    const char *text;
    Binding binding;
    bool is_narrow; /* in C it may be an int, and in Python a bool */
} Code;

const char *format(Writer *writer, const char *pattern, ...) PRINTF_LIKE(2);
/* A whole line, indented. */
void line(Writer *writer, const char *pattern, ...) PRINTF_LIKE(2);
Code atom(const char *text);
/* In brackets, if it binds less tightly than this. */
const char *bound(Writer *writer, Code code, Binding loosest);
/* Arithmetic that needs no check, a comparison, `and` or `or`. */
Code binary(Writer *writer, ExprKind kind, Code left, Code right);
/* The comparison that holds where this expression does not; EXPR_NOT if it is no comparison. */
ExprKind opposite_of(ExprKind kind);
bool is_comparison(ExprKind kind);
/* Whether it is text in quotes, or conditions that choose among such. */
bool is_quoted(const Expr *expr);
const char *quoted(Writer *writer, const Expr *literal);
/* The script's comment above what starts here, if it is the first on its line. */
void write_comment(Writer *writer, Place place);
/* The operator, as in "+=", if the assignment updates its target. */
const char *update_operator(const Stmt *assignment);

/* In C. A body of one short statement joins the line of its head instead. */
void close_brace(Writer *writer);

/* Lines that are written aside, to be placed later. */
Text begin_aside(Writer *writer);
const char *end_aside(Writer *writer, Text outer);

/* ---- c_statements.c and python.c ---- */

/* Each adds the script's own code. `entry` is NULL for a whole program. */
void write_c(Writer *writer, const Entry *entry, const char *method);
void write_python(Writer *writer, const Entry *entry, const char *method);
