#include "os/stack.h"

#include "os/host.h"

/* A caller that has switched to a stack of its own, whose end cannot be known, must leave this. */
enum { UNKNOWN_STACK = 1 << 20 };

static uintptr_t stack_end(uintptr_t here) {
    uintptr_t end;
    size_t size = host_stack(&end);
    size_t room = here - end;
    if (room > size) room = UNKNOWN_STACK;
    return here - (room < STACK_USED_AT_MOST ? room : STACK_USED_AT_MOST);
}

static bool require_room(Context *context, size_t levels) {
    return stack_has_room(context, levels) ||
           context_fail(context, ZM_LIMIT,
                        "the stack is too small for rules that nest so deeply; try a higher "
                        "`ulimit -s`, or a thread with a larger stack");
}

void stack_measure(Context *context) {
    context->stack->floor = stack_end((uintptr_t)__builtin_frame_address(0)) + STACK_FOR_LEAVES +
                            context->stack->levels * STACK_FOR_A_LEVEL;
    require_room(context, 0);
}

bool stack_reserve(Context *context, size_t levels) {
    size_t more = levels > context->stack->levels ? levels - context->stack->levels : 0;
    if (!require_room(context, more)) return false;
    context->stack->levels += more;
    context->stack->floor += more * STACK_FOR_A_LEVEL;
    return true;
}
