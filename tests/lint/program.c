#include "generated.h"

enum { GIVEN = 1, ASKED = 1, BY_GRUNDY = 0 };
#define WHOLE_SUMS 1

#include "native/support/program_io.h"
#include "native/support/program_table.h"

int64_t position_of(State state, int turn);
State state_of(int64_t position);
void moves(Run *run, State now, int turn);

#include "native/support/program_search.h"
