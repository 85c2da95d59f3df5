/* The ways in which a submission can answer. Each prints its part of a script and sets the fields
 * that script.h names. It gives false on failure, and without one where it does not apply, is not
 * exact for every valid input, or would not fit a judge's memory. */
#pragma once

#include "emit/script/script.h"

/* Roughly, what a program may use of 256 MiB, and the steps that C takes in a second. */
#define SUBMISSION_BYTES 2.1e8
#define STEPS_IN_A_SECOND 4e8

typedef bool MethodPrinter(Script *script);

MethodPrinter print_proved_formula, print_checked_formula;
MethodPrinter print_quick_table, print_slow_table, print_period;
MethodPrinter print_capped_kernel, print_window;
MethodPrinter print_exceptions, print_picking, print_ranges;
MethodPrinter print_by_ends, print_without_totals, print_by_pieces;
MethodPrinter print_losses_in_advance, print_answers_in_advance, print_search;
