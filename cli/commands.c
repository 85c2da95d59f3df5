/* The table of commands, in the order of a problem's life, which is how the help lists them. */
#include "program.h"

extern const Command solve_command, table_command, value_command, play_command, pattern_command,
    prove_command, judge_command, check_command, tests_command, emit_command, package_command,
    survey_command, list_command, show_command, help_command;

const Command *const commands[] = {
    &solve_command,   &table_command, &value_command,   &play_command,
    &pattern_command, &prove_command, &judge_command,   &check_command,
    &tests_command,   &emit_command,  &package_command, &survey_command,
    &list_command,    &show_command,  &help_command,    NULL};
