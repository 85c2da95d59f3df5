#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

/* What the solver below prints is kept here. Each line among which there is a choice starts with
 * the character 1, and a line of the character 2 ends the choice. */
static std::string printed;

static void keep(const char *format, long long number) {
    printed += std::to_string(number) + format[4];
}

static void keep(const char *format, const char *word) {
    printed += word + std::string(1, format[2]);
}

#define printf keep
#define puts(word) keep("%s\n", word)
#undef putchar
#define putchar(code) (printed += (char)(code))
