#include "emit/support/lists.h"

static int peek(void) {
    return ungetc(getchar(), stdin);
}

/* Moves past these characters, and gives the next one. */
static int skip(const char *characters) {
    static int has_begun;
    for (int i = 0; !has_begun && i < 3 && peek() == (0xBFBBEF >> 8 * i & 0xFF); i++) getchar();
    has_begun = 1;
    while (peek() > 0 && strchr(characters, peek())) getchar();
    return peek();
}

static long long more(void) {
    return skip(" \t\r\n,]") != EOF;
}

static long long line_goes_on(void) {
    return skip(" \t\r,") != '\n' && peek() != EOF;
}

static long long read_number(void) {
    long long number = 0;
    while (scanf("%lld", &number) == 0) getchar();
    return number;
}

/* From UTF-8. */
static long long take_character(void) {
    long long code = getchar();
    if (code >= 0xC0) code &= code < 0xE0 ? 0x1F : code < 0xF0 ? 0x0F : 0x07;
    while ((peek() & 0xC0) == 0x80) code = code << 6 | (getchar() & 0x3F);
    return code;
}

static long long read_character(void) {
    skip(" \t\r\n");
    return take_character();
}

static List read_until(const char *ends) {
    List word = new_list();
    while (peek() != EOF && !strchr(ends, peek())) push(&word, take_character());
    return word;
}

static List read_raw_word(void) {
    skip(" \t\r\n");
    return read_until(" \t\r\n");
}

/* With or without quotes. */
static List read_word(void) {
    int first = skip(" \t\r\n,[]");
    if (first != '"' && first != '\'') return read_until(" \t\r\n,]");
    getchar();
    List word = read_until("\"'");
    getchar();
    return word;
}

static long long open_bracket(void) {
    return skip(" \t\r\n,]") == '[' ? getchar() : fail();
}

static long long closes_bracket(void) {
    return skip(" \t\r\n,") == EOF || (peek() == ']' && getchar());
}

/* Whether a list has more numbers: in its brackets, or else on its line. */
static long long list_goes_on(long long count) {
    static int end;
    if (!count) end = 0;
    for (int c; (c = getchar()) != EOF && c != (end ? end : count ? '\n' : EOF);) {
        if (c == '[') end = ']';
        if (c == '-' || (c >= '0' && c <= '9')) return ungetc(c, stdin) != EOF;
    }
    return 0;
}

static List read_line(void) {
    List numbers = new_list();
    while (list_goes_on(numbers.len)) push(&numbers, read_number());
    return numbers;
}

/* The next character of a word in ASCII, which may be in quotes; 0 at its end. */
static long long read_letter(long long count) {
    int c = getchar();
    while (!count && (c > 127 || (c > 0 && strchr(" \t\r\n,[]\"'", c)))) c = getchar();
    return c > ' ' && !strchr(",]\"'", c) ? c : 0;
}
