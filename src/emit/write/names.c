/* Names from the rules stay as they are, unless the language has another use for them. */
#include <ctype.h>

#include "emit/write/prune.h"
#include "emit/write/writer.h"

static const char C_WORDS[] =
    " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit"
    " continue decltype default delete do double dynamic_cast else enum errno explicit export"
    " extern false float for friend goto i386 if inline int linux long main math_errhandling "
    "mutable"
    " namespace new noexcept not not_eq nullptr operator or or_eq printf private protected public"
    " putchar puts register reinterpret_cast requires restrict return short signed sizeof static"
    " static_assert static_cast std stderr stdin stdout string struct switch template this"
    " thread_local throw true try typedef typeid typename typeof typeof_unqual uint ulong union"
    " unix unsigned ushort using vector virtual void volatile while xor xor_eq zermelo ";

/* What the C library's headers, or the compiler, may declare; a local can hide these. */
static const char C_LIBRARY[] =
    " abort abs alloca atexit atof atoi atol atoll basename bcmp bcopy bsearch bzero calloc "
    "canonicalize"
    " cbrt ceil clearenv clearerr conj cos ctermid cuserid div dprintf drem ecvt erf exit exp fabs "
    "fcvt"
    " ffs ffsl ffsll finite floor fma fork free gamma gcvt index initstate labs ldiv llabs lldiv "
    "log"
    " malloc mblen modf nan pclose perror popen pow pselect qsort rand random realloc realpath"
    " remainder remove rename renameat rewind rindex rint round rpmatch scanf select significand"
    " sin snprintf sprintf sqrt srand srandom sscanf system tan tempnam timespec timeval tmpfile"
    " tmpnam trunc ungetc unlockpt unsetenv valloc ";
static const char *const C_PREFIXES[] = {"str", "stp",  "mem", "get", "put",   "set", "mk", "mb",
                                         "wc",  "is",   "to",  "fg",  "fp",    "fs",  "fc", "fo",
                                         "fr",  "fd",   "fe",  "ff",  "ft",    "fw",  "fm", "fu",
                                         "fl",  "file", "v",   "pts", "grant", "as",  "q"};

static const char PYTHON_WORDS[] =
    " False None Solution True abs all and any as assert async await bin bool break chr class"
    " continue def del dict elif else except finally for from global if import in int is isinstance"
    " lambda len list main map max min next nonlocal not open or ord pass pow print raise range "
    "return"
    " self sorted str sum try tuple while with yield ";

static bool is_among(const char *words, const char *name) {
    size_t length = strlen(name);
    for (const char *at = words; (at = strstr(at + 1, name));)
        if (at[-1] == ' ' && at[length] == ' ') return true;
    return false;
}

static bool may_be_in_c_library(const char *name) {
    for (size_t i = 0; i < COUNT_OF(C_PREFIXES) && strlen(name) > 3; i++)
        if (strncmp(name, C_PREFIXES[i], strlen(C_PREFIXES[i])) == 0) return true;
    return is_among(C_LIBRARY, name) || strpbrk(name, "_0123456789") || strcmp(name, "jn") == 0 ||
           strcmp(name, "yn") == 0;
}

bool name_is_reserved(const Writer *writer, const char *name, bool is_global) {
    size_t length = strlen(name);
    if (writer->language == LANGUAGE_PYTHON) return is_among(PYTHON_WORDS, name);
    if (name[length - 1] == '_') return false;
    return is_among(C_WORDS, name) || (isupper((unsigned char)*name) && length > 2) ||
           (length > 2 && strcmp(name + length - 2, "_t") == 0) ||
           (is_global && may_be_in_c_library(name));
}

static bool is_taken(const Writer *writer, const char *name) {
    for (size_t i = 0; i < writer->names.count; i++)
        if (strcmp(writer->names.at[i], name) == 0) return true;
    return source_defines(writer->support, name) || source_mentions(writer->kernel, name);
}

/* Drops each tag, as in `_next_us0_x`, and the underscores in front. */
static const char *untagged(Writer *writer, const char *name, bool *is_from_rules) {
    const char *tag = strstr(name, "_u");
    size_t digits = tag && tag[2] ? strspn(tag + 3, "0123456789") : 0;
    *is_from_rules = digits && tag + strspn(tag, "_") == name + strspn(name, "_");
    if (digits) name = format(writer, "%.*s%s", (int)(tag - name), name, tag + 3 + digits);
    char *own = arena_copy(writer->context, &writer->arena, name, strlen(name));
    size_t length = 0;
    for (; own && *name; name++) /* C++ keeps names with two underscores in a row */
        if (isalpha((unsigned char)*name) || (length && isdigit((unsigned char)*name)) ||
            (length && *name == '_' && own[length - 1] != '_'))
            own[length++] = *name;
    if (length) own[length] = '\0';
    return length ? own : "v";
}

static const char *take(Writer *writer, const char *wish, bool is_global) {
    bool is_from_rules;
    wish = untagged(writer, wish, &is_from_rules);
    const char *name = name_is_reserved(writer, wish, is_global && is_from_rules)
                           ? format(writer, "%s_", wish)
                           : wish;
    for (int number = 2; is_taken(writer, name) && context_ok(writer->context); number++)
        name = format(writer, is_global ? "%s%d_" : "%s%d", wish, number);
    (void)VECTOR_PUSH(writer->context, writer->names, name);
    return name;
}

const char *fresh(Writer *writer, const char *wish) {
    return take(writer, wish, false);
}

const char *declare_variable(Writer *writer, const Variable *variable) {
    (void)VECTOR_PUSH(writer->context, writer->in_scope, variable);
    return note_of(writer, variable)->name = fresh(writer, variable->name);
}

void name_globals(Writer *writer) {
    Variables globals = writer->rules->params;
    for (size_t i = 0; i < globals.count; i++) {
        Note *note = note_of(writer, globals.at[i]);
        if (note->is_used) note->name = take(writer, globals.at[i]->name, true);
    }
    for (size_t i = 0; i < writer->functions.count; i++)
        note_of(writer, writer->functions.at[i])->name =
            take(writer, writer->functions.at[i]->name, true);
}

Scope scope_begin(const Writer *writer) {
    return (Scope){writer->names.count, writer->in_scope.count};
}

void scope_end(Writer *writer, Scope scope) {
    writer->names.count = scope.names;
    while (writer->in_scope.count > scope.variables)
        note_of(writer, writer->in_scope.at[--writer->in_scope.count])->name = NULL;
}
