/* Making a program short. Unused definitions go, as they would also draw warnings. Blank lines
 * separate the definitions of generated and support code, and none has one inside. */
#include "emit/write/prune.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *at;
    size_t length;
} Piece;

typedef struct {
    Piece text, name; /* only a static definition has a name */
    bool is_kept;
} Paragraph;

typedef VECTOR(Paragraph) Paragraphs;

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Of the comment, directive or literal that starts here; or else 1. */
static size_t unit_length(const char *at) {
    if (starts_with(at, "/*")) return (size_t)(strstr(at, "*/") + 2 - at);
    if (starts_with(at, "\"\"\"")) return (size_t)(strstr(at + 3, "\"\"\"") + 3 - at);
    const char *ends = *at == '#' ? "\n" : *at == '"' ? "\"" : *at == '\'' ? "'" : NULL;
    size_t length = 1;
    while (ends && at[length] && at[length] != *ends) length += at[length] == '\\' ? 2 : 1;
    return length + (ends && at[length]);
}

static Piece word_before(const char *stop) {
    stop -= stop[-1] == ' ';
    const char *at = stop;
    while (is_word_character(at[-1])) at--;
    return (Piece){at, (size_t)(stop - at)};
}

/* In C, of a static definition, a typedef or a macro; in Python, of a function, an import or a
 * variable. */
static Piece defined_name(Piece text) {
    const char *at = text.at, *end = text.at + text.length;
    if (starts_with(at, "/*") || starts_with(at, "# ")) at += unit_length(at) + (*at == '/');
    if (at < end && starts_with(at, "__attribute__")) at = strstr(at, ")) ") + strlen(")) ");
    if (at >= end) return (Piece){0};
    if (starts_with(at, "static struct {") || starts_with(at, "typedef "))
        return word_before(end - 1);
    if (starts_with(at, "import ") || starts_with(at, "from ")) return word_before(end);
    if (starts_with(at, "static ") || starts_with(at, "def "))
        return word_before(at + strcspn(at, "([;="));
    if (starts_with(at, "#define ")) {
        at += strlen("#define ");
        return word_before(at + strcspn(at, " ("));
    }
    size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz_");
    return at[length] == ':' || starts_with(at + length, " = ") ? (Piece){at, length} : (Piece){0};
}

/* Comments and literals do not count, nor do the names of fields. */
static bool mentions(Piece text, Piece name) {
    if (!memmem(text.at, text.length, name.at, name.length)) return false;
    for (const char *at = text.at, *end = text.at + text.length; at < end;) {
        const char *start = at;
        at += starts_with(at, "#define") ? 1 : unit_length(at);
        if (!is_word_character(*start)) continue;
        while (is_word_character(*at)) at++;
        if ((size_t)(at - start) == name.length && memcmp(start, name.at, name.length) == 0 &&
            (start == text.at || start[-1] != '.'))
            return true;
    }
    return false;
}

bool source_mentions(const char *source, const char *name) {
    return mentions((Piece){source, strlen(source)}, (Piece){name, strlen(name)});
}

static Piece next_paragraph(const char **source) {
    const char *start = *source + strspn(*source, "\n"), *end = strstr(start, "\n\n");
    *source = end ? end : start + strlen(start);
    return (Piece){start, (size_t)(*source - start) - (!end && *start && (*source)[-1] == '\n')};
}

bool source_defines(const char *source, const char *name) {
    for (Piece text; (text = next_paragraph(&source)).length;) {
        Piece own = defined_name(text);
        if (own.length == strlen(name) && memcmp(own.at, name, own.length) == 0) return true;
    }
    return false;
}

static void keep(Context *context, Paragraphs *all, Paragraph *paragraph) {
    paragraph->is_kept = true;
    for (size_t i = 0; i < all->count && context_tick(context, (int64_t)paragraph->text.length);
         i++)
        if (!all->at[i].is_kept && all->at[i].name.length &&
            mentions(paragraph->text, all->at[i].name))
            keep(context, all, &all->at[i]);
}

bool prune_source(Context *context, const char *source, const char *user, Text *pruned) {
    Paragraphs all = {0};
    for (Piece text; (text = next_paragraph(&source)).length;)
        if (!VECTOR_PUSH(context, all, (Paragraph){text, defined_name(text), false})) break;
    keep(context, &all, &(Paragraph){.text = {user, strlen(user)}});
    for (size_t i = 0; i < all.count; i++)
        if (!all.at[i].name.length) keep(context, &all, &all.at[i]);
    for (const Paragraph *own = all.at; own && own < all.at + all.count; own++)
        if (own->is_kept && !starts_with(own->text.at, "#include") && *own->text.at != '"')
            text_add(context, pruned, "%.*s\n\n", (int)own->text.length, own->text.at);
    memory_free(context, all.at);
    return context_ok(context);
}

void add_comment_text(Context *context, const char *text, const char *margin, Text *source) {
    for (int last = '\n'; *text || last != '\n'; text += *text != '\0') {
        int c = *text ? (unsigned char)*text : '\n';
        if (c == '\r' || (c & 0xC0) == 0x80) continue;
        if (c == '\t') c = ' ';
        if ((c < ' ' && c != '\n') || c > '~' || c == '\\') c = '_';
        /* The last is Python's `coding:`, which would name the file's encoding. */
        bool is_pair = (last == '*' && c == '/') || (last == '/' && c == '*') ||
                       (last == '?' && c == '?') ||
                       (*margin == '#' && last == 'g' && (c == ':' || c == '='));
        if (last == '\n')
            text_add(context, source, "%.*s",
                     (int)(c == '\n' ? strcspn(margin + 1, " ") + 1 : strlen(margin)), margin);
        text_add(context, source, "%s%c", is_pair ? " " : "", c);
        last = c;
    }
}

static bool would_join(char before, char after) {
    return (is_word_character(before) && is_word_character(after)) ||
           (before == after && strchr("+-&", before)) || (before == '/' && after == '*');
}

static void squeeze(Text *source) {
    char *kept = source->at, last = '\n';
    for (const char *at = source->at, *next; *at; at = next) {
        next = at + unit_length(at);
        if (starts_with(at, "/*") || (*at == '\n' && last == '\n') ||
            (*at == ' ' && !would_join(last, *next)))
            continue;
        memmove(kept, at, (size_t)(next - at));
        kept += next - at;
        last = kept[-1];
    }
    *kept = '\0';
    source->count = (size_t)(kept - source->at);
}

/* C's own words of more than three letters, and what a program uses of its library. */
static bool belongs_to_c(Piece word) {
    static const char words[] =
        " bool break case char const continue default define double else enum false goto inline "
        "long"
        " main return short signed sizeof static struct switch true typedef union unsigned void"
        " while always_inline noinline unused NULL INT64_C UINT64_C INT32_MAX INT64_MAX INT64_MIN"
        " UINT32_MAX UINT64_MAX calloc exit fflush fprintf fread free memcpy memset putchar realloc"
        " stderr stdin stdout strchr strncmp strspn strtoll ";
    if (!isalpha((unsigned char)*word.at) || starts_with(word.at + word.length - 2, "_t"))
        return true;
    for (const char *at = words; at[1]; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, word.at, word.length) == 0 && at[1 + word.length] == ' ') return true;
    return false;
}

static void shorten_names(Context *context, const char *source, Text *shortened) {
    enum { LETTERS = 26, SHORT = 3 };
    VECTOR(Piece) names = {0};
    for (Piece unit = {source, 0};
         *(unit.at += unit.length) && context_tick(context, (int64_t)names.count);) {
        unit.length = starts_with(unit.at, "#define") ? 1 : unit_length(unit.at);
        bool is_word = is_word_character(*unit.at);
        while (is_word && is_word_character(unit.at[unit.length])) unit.length++;
        size_t i = is_word && unit.length > SHORT && !belongs_to_c(unit) ? 0 : SIZE_MAX;
        while (i < names.count && (names.at[i].length != unit.length ||
                                   memcmp(names.at[i].at, unit.at, unit.length) != 0))
            i++;
        if (i == names.count && !VECTOR_PUSH(context, names, unit)) break;
        if (i == SIZE_MAX)
            text_add_bytes(context, shortened, unit.at, unit.length);
        else /* no name of ours is a capital and digits, and each of the rules' has an underscore */
            text_add(context, shortened, "%c%zu", (char)('A' + i % LETTERS), i / LETTERS);
    }
    memory_free(context, names.at);
}

void fit_source(Context *context, Text *source, size_t limit) {
    if (source->count >= limit) squeeze(source);
    if (source->count < limit) return;
    Text squeezed = *source;
    *source = (Text){0};
    shorten_names(context, squeezed.at, source);
    memory_free(context, squeezed.at);
}
