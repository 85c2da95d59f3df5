/* Finding the method to call in a C++ `class Solution`. */
#include <string.h>

#include "api/game.h"
#include "judge/build/method.h"
#include "support/testing.h"

/* `wanted` is the method's name, a part of the message, or NULL for a whole program. */
static void expect_entry(const char *source, const char *wanted, bool takes_sizes) {
    Context *context = zm_context_new();
    zm_game *game = game_from_text(context, "state a[]\nmove drop if a: a = a[1:]\n"
                                            "judge:\n read n in 1..9\n read a[n]\n print wins()\n");
    Layout layout;
    Arena arena = {0};
    Methods methods = {0};
    assert_true(layout_find(context, game->rules, &layout));
    assert_int_equal(methods_of_cpp(context, &arena, source, &methods), wanted != NULL);
    if (wanted) {
        bool has_sizes = false;
        const char *name = methods_choose(context, &methods, &layout, "a.cpp", &has_sizes);
        if (name ? strcmp(name, wanted) != 0 : !strstr(context->message, wanted))
            fail_msg("%s\ngave %s", source, name ? name : context->message);
        assert_int_equal(has_sizes, takes_sizes);
    }
    memory_free(context, methods.at);
    arena_free(context, &arena);
    layout_free(context, &layout);
    zm_game_free(game);
    zm_context_free(context);
}

static void helpers_are_passed_over(void **state) {
    (void)state;
    expect_entry("class Solution { public: int go(int i) { return go(i - 1); }\n"
                 "bool win(vector<int> &a) { return go(0); } };",
                 "win", false);
    expect_entry("class Solution { int unused(int i) { return 0; }\n"
                 "public: bool win(map<int, int> a, int from = f(1, 2)) const { return 1; } };",
                 "win", false);
    expect_entry("struct Solution { Solution() : memo(3) {} vector<int> memo = vector<int>(9);\n"
                 "struct Node { int size(int) { return 1'000; } };\n"
                 "function<int(int)> f = [](int) { return 0; };\n"
                 "bool win(int n, vector<int> a) { return '}'; } };",
                 "win", true);
    expect_entry("struct Solution { int memo(int i) { return 0; } int table(vector<int> a) {}\n"
                 "bool win(vector<int> a) { return memo(0); /* table(a) */ } };",
                 "win", false);
}

static void comments_and_literals_are_not_code(void **state) {
    (void)state;
    expect_entry("// int main() {\n#define main() \\\n {\n/* main() */ class Solution { public:\n"
                 "string win(vector<int> a) { return \"} main(\\\"\"; } };",
                 "win", false);
    expect_entry("class Solution { public: int f(int) { return 0; } }; int main() {}", NULL, false);
    expect_entry("// class Solution {\nint f() { return 0; }", NULL, false);
}

static void doubt_is_an_error(void **state) {
    (void)state;
    expect_entry("struct Solution { int f(int) {} int g(int) {} };", "both f and g", false);
    expect_entry("struct Solution { int f() {} };", "no public method", false);
    expect_entry("class Solution { public: int f(", "no public method", false);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(helpers_are_passed_over),
                                       cmocka_unit_test(comments_and_literals_are_not_code),
                                       cmocka_unit_test(doubt_is_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
