/* Parsing, validating and answering contest input. */
#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "support/testing.h"
#include "zermelo.h"

#define NIM "state n\nmove take(k in 1..n): n -= k\njudge:\n"

typedef struct {
    zm_status status;
    char output[256], message[2048];
} Reply;

typedef struct {
    const char *block, *input, *wanted;
} Example;

static bool keep_output(void *user, const char *bytes, size_t length) {
    Reply *reply = user;
    snprintf(reply->output, sizeof reply->output, "%.*s", (int)length, bytes);
    return true;
}

static Reply judge_bytes(const char *rules, const char *input, size_t length, bool checks) {
    zm_context *context = zm_context_new();
    zm_game *game = game_from_text(context, rules);
    Reply reply = {0};
    reply.status = zm_judge(game, input, length, checks, keep_output, &reply);
    snprintf(reply.message, sizeof reply.message, "%s", zm_message(context));
    zm_game_free(game);
    zm_context_free(context);
    return reply;
}

static Reply judge(const Example *example, bool checks) {
    char rules[1024];
    snprintf(rules, sizeof rules, "%s%s\n", strstr(example->block, "judge:") ? "" : NIM,
             example->block);
    return judge_bytes(rules, example->input, strlen(example->input), checks);
}

static void expect_answers(const Example *examples, size_t count, bool checks) {
    for (size_t i = 0; i < count; i++) {
        Reply reply = judge(&examples[i], checks);
        if (reply.status != ZM_OK) fail_msg("%s\n%s", examples[i].block, reply.message);
        assert_string_equal(reply.output, examples[i].wanted);
    }
}

static void expect_refusals(const Example *examples, size_t count, bool checks) {
    for (size_t i = 0; i < count; i++) {
        Reply reply = judge(&examples[i], checks);
        if (reply.status != ZM_INVALID || !strstr(reply.message, examples[i].wanted))
            fail_msg("%s\nwanted: %s\ngot: %s", examples[i].block, examples[i].wanted,
                     reply.message);
        assert_string_equal(reply.output, "");
    }
}

static void reads_every_form(void **state) {
    (void)state;
    static const Example examples[] = {
        {" read a in 1..9, b in a..9; print b, a", "3\n\n4", "4 3\n"},
        {" read a, b; print a, b", "-9223372036854775808 +7", "-9223372036854775808 7\n"},
        {" read m; read a[m]; print a", "3 2 7\n9", "2 7 9\n"},
        {" read m; read a[m]; print a", "3\n[2, 7,9]", "2 7 9\n"},
        {" read m; read a[m]; read b[0..2]; print b", "0\n\n[4]", "4\n"},
        {" read a[1..9]; read b[1..9]; print len(a), b", "2 7 9\n\n[1,\n2]", "3 1 2\n"},
        {" read k, a[0..9]; read b; print len(a), b", "1\n5", "0 5\n"},
        {" read a[0..9]; print len(a)", "", "0\n"},
        {" read s[3] in \"01\", t[1..9] in 'a'..'z'; print t, s", "010 \"abc\"", "abc 010\n"},
        {" read s[0..3] in \"ab \"; read t[0..3] in \"ab\"; print s, len(t)", "\"a b\" \"\"",
         "a b 0\n"},
        {" read s[1..4] in \"[]\"; print s", "[[]]", "[[]]\n"},
        {" read s[2] in \"○●\", c in \"LR\"; print s, c == 'R'", "●○ R", "●○ 1\n"},
        {" read g[2][2]; print g[1]", "1 2\n3 4", "3 4\n"},
        {" read g[2][2]; print g[1]", "[[1,2],[3,4]]", "3 4\n"},
        {" read g[2][2]; print g[1]", "[1,2]\n[3,4]", "3 4\n"},
        {" read g[3][0..3]; print [len(r) for r in g]", "1 2 3\n[]\n4", "3 0 1\n"},
        {" read g[1..9][0..9]; print [len(r) for r in g]", "[[1,2],[]]", "2 0\n"},
        {" read g[1..9][1..9] in 'a'..'z'; print g[1]", "[\"ab\", \"cd\"]", "cd\n"},
        {" read g[2][2] in \".#\"; print g[1]", ".#\n##", "##\n"},
        {" read distinct sorted a[3]; print a", "1 2 5", "1 2 5\n"},
        {" read m; read tree e[m-1][2] in 1..m; print len(e)", "4\n3 4\n1 2\n2 4", "3\n"},
        {" while more(): read a in -9..9 total 5\n print a", "9 -4", "-4\n"},
        {" while true:\n  read a in 0..9, b in 1..9 until 0 0\n  print b", "0 1\n2 3\n0 0",
         "1\n3\n"},
        {" while true:\n  read s[1..5] in 'a'..'z' until \"END\"\n  print s", "ab\nEND", "ab\n"},
        {" while more():\n  read a\n  print a", "1\n2\n\n", "1\n2\n"},
    };
    expect_answers(examples, COUNT_OF(examples), true);
}

static void reads_text_as_it_is_saved(void **state) {
    (void)state;
    static const char block[] = " read m; read a[1..9]; read s[1..9] in \"ab\"; print m, a, s";
    static const Example examples[] = {
        {block, "2\r\n3 4\r\nab\r\n", "2 3 4 ab\n"},
        {block, "2\r3 4\rab", "2 3 4 ab\n"},
        {block, "\xEF\xBB\xBF 2\n\n\n3\t4 \n  ab", "2 3 4 ab\n"},
        {block, "−2\n3\u00A04\nab\u00A0\n", "-2 3 4 ab\n"},
        {block, "2\n[3，4]\n'ab'", "2 3 4 ab\n"},
    };
    expect_answers(examples, COUNT_OF(examples), true);
    Reply wide = judge_bytes(NIM " read n\n",
                             "\xFF\xFE"
                             "1\0\n\0",
                             6, true);
    assert_non_null(strstr(wide.message, "UTF-16"));
    assert_non_null(strstr(judge_bytes(NIM " read n\n", "1\0", 2, true).message, "NUL"));
}

static void refuses_malformed_input_even_without_constraints(void **state) {
    (void)state;
    static const Example examples[] = {
        {" read a, b", "1\n\n2.5", "input line 3: `2.5` for b has a decimal point"},
        {" read a", "1,000", "thousands"},
        {" read a[1..9]", "[1,000]", "thousands"},
        {" read a[1..9]", "2,7,9", "in brackets"},
        {" read a", "9223372036854775808", "64 bits"},
        {" read a", "1e6", "expected an integer for a, but found `1e6`"},
        {" read a", "-", "expected an integer"},
        {" read a", "", "ends too soon"},
        {" read m, a[m]", "1000000000000 1 2", "only 2 of its 1000000000000 values"},
        {" read m, a[m]", "-1", "cannot have length -1"},
        {" read a[2]", "[1,2,3]", "length 3, not 2"},
        {" read a[1..9]", "[1,2", "expected `]`"},
        {" read a[1..9]", "[1,,2]", "expected an integer"},
        {" read g[1..9][1..9]", "[1,2]", "a list in brackets"},
        {" read s[3] in \"01\"", "0101", "length 4, not 3"},
        {" read s[1..3] in \"01\"", "\"01", "not closed"},
        {" read c in \"LR\"", "LR", "one character"},
        {" read a; print a", "1\n2", "input line 2: `2` is left over"},
        {" while true: read a until 0", "1 2", "ends too soon"},
    };
    expect_refusals(examples, COUNT_OF(examples), true);
    expect_refusals(examples, COUNT_OF(examples), false);
}

static void checks_constraints_unless_told_not_to(void **state) {
    (void)state;
    static const Example examples[] = {
        {" read a in 1..9, b in a..9", "5\n4", "input line 2: b is 4, which is not in 5..9"},
        {" read a[2] in 1..", "1 0", "a has 0, which is not in 1.."},
        {" read a[1..2]", "[1,2,3]", "length 3, not 1..2"},
        {" read s[2] in \"01\"", "02", "'2', which is not in \"01\""},
        {" read distinct a[3]", "4 1 4", "4 is repeated"},
        {" read distinct g[2][2]", "1 2\n1 2", "[1,2] is repeated"},
        {" read sorted a[3]", "1 3 2", "not sorted"},
        {" read tree e[3][2] in 1..4", "1 2\n2 3\n3 1", "[3,1] closes a cycle"},
        {" read tree e[1][2] in 1..2", "2 2", "closes a cycle"},
        {" while more(): read a in 1..9 total 10", "5\n6\n1",
         "input line 2: the values of a add up"},
        {" read a[3] in -9..9 total 5", "9 9 -9", "total of 5"},
        {" read a; print a; require a % 2", "4", "breaks this `require`"},
        {" read n; g = grundy(); print g; read b in 1..2", "3 3", "b is 3"},
    };
    expect_refusals(examples, COUNT_OF(examples), true);
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        assert_int_equal(judge(&examples[i], false).status, ZM_OK);
}

static void finds_a_late_fault_before_solving(void **state) {
    (void)state;
    static const Example endless = {"state n\nmove spin:\n while true: n += 0\n"
                                    "judge:\n while more():\n  read n in 1..9\n  print wins()",
                                    "1 2 10", "n is 10"};
    expect_refusals(&endless, 1, true);
}

static void answers_queries(void **state) {
    (void)state;
#define CAPPED "param k = 3\nstate n\nmove take(x in 1..k): n -= x\njudge:\n"
    static const Example examples[] = {
        {" read n; print wins(), loses(), draws(), grundy()", "5", "1 0 0 5\n"},
        {" print grundy(n=grundy(n=4) + 1)", "", "5\n"},
        {" read h[3]; print wins(n=each h), grundy(n=each h), loses(n=each h[:0])", "1 2 4",
         "1 7 1\n"},
        {" read h[3]; print best(\"take\", n=each h)", "1 2 4", "3 1\n"},
        {" read n; print best(\"take\"), len(best(\"take\", n=0))", "6", "6 0\n"},
        {CAPPED " read n; k = 4; print grundy(), grundy(k=k)", "4", "0 4\n"},
        {CAPPED " read n, k; print grundy()", "4 2", "1\n"},
        {"state a, b\nmove x: a -= 1\nmove y: b -= 2\njudge:\n"
         " print grundy(a=each [1, 1], b=each [2, 0])",
         "", "1\n"},
        {"state n\nmove go if turn == 0: n -= 1\njudge:\n read n; print wins(), wins(turn=1)", "1",
         "1 0\n"},
        {"state n\nmove go(x in 1..2): n -= x; gain x\njudge:\n read n; print score(), margin()",
         "3", "2 1\n"},
        {"state x, y\nmove go(d in [[1, 0], [1, 1]]): x -= d[0]; y -= d[1]\njudge:\n"
         " read x, y; print best(\"go\")[1][0]",
         "1 1", "1 1\n"},
    };
    expect_answers(examples, COUNT_OF(examples), true);
    static const Example faults[] = {
        {" read n; print wins()", "-1", "after input line 1"},
        {" print wins(n=1, turn=2)", "", "not 0 or 1"},
        {"state a, b\nmove x: a -= 1\njudge:\n print wins(a=each [1], b=each [1, 2])", "",
         "in step"},
    };
    expect_refusals(faults, COUNT_OF(faults), true);
}

static void needs_a_judge_block(void **state) {
    (void)state;
    Reply reply = judge_bytes("state n\nmove go: n -= 1\n", "", 0, true);
    assert_int_equal(reply.status, ZM_INVALID);
    assert_non_null(strstr(reply.message, "no judge block"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_form),
        cmocka_unit_test(reads_text_as_it_is_saved),
        cmocka_unit_test(refuses_malformed_input_even_without_constraints),
        cmocka_unit_test(checks_constraints_unless_told_not_to),
        cmocka_unit_test(finds_a_late_fault_before_solving),
        cmocka_unit_test(answers_queries),
        cmocka_unit_test(needs_a_judge_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
