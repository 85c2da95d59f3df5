/* Statements, and calls of the file's functions. */
#include "eval/interpreter.h"

typedef struct {
    const Expr *exprs[DEPTH_LIMIT];
    int64_t numbers[DEPTH_LIMIT];
    size_t count;
    const Expr *root;
} Path;

/* All indexes are evaluated before any list is touched, since they may read those lists. */
static void trace(Machine *machine, const Expr *target, Path *path) {
    if (target->kind == EXPR_VARIABLE) {
        path->root = target;
        path->count = 0;
        return;
    }
    trace(machine, target->operands.at[0], path);
    path->exprs[path->count] = target->operands.at[1];
    path->numbers[path->count++] = machine_number(machine, target->operands.at[1]);
}

/* The value at the first `levels` indexes of a path, which no other holder shares the way to. */
static Value *reach(Machine *machine, const Path *path, size_t levels) {
    const Variable *variable = path->root->variable;
    machine_read(machine, variable, path->root->place);
    if (!context_ok(machine->context)) return NULL;
    Value *value = &machine_slot_to_change(machine, variable)->value;
    for (size_t i = 0, at; i < levels; i++) {
        if (!machine_locate(machine, path->exprs[i], path->numbers[i], value->list, &at) ||
            !list_prepare_change(machine->context, &value->list, variable->depth - (int)i, 0))
            return NULL;
        value = &value->list->at[at];
    }
    return value;
}

static Value *reach_target(Machine *machine, const Expr *target) {
    Path path;
    trace(machine, target, &path);
    return reach(machine, &path, path.count);
}

static void store(Machine *machine, const Expr *target, Value value) {
    if (target->kind == EXPR_VARIABLE) {
        slot_set(machine->context, machine_slot_to_change(machine, target->variable), value,
                 target->depth);
        return;
    }
    Value *element = reach_target(machine, target);
    value_release(machine->context, element ? *element : value, target->depth);
    if (element) *element = value;
}

static void assign(Machine *machine, const Stmt *assignment) {
    size_t count = assignment->targets.count;
    Value values[count];
    for (size_t i = 0; i < count; i++)
        values[i] = machine_evaluate(machine, assignment->values.at[i]);
    for (size_t i = 0; i < count; i++) store(machine, assignment->targets.at[i], values[i]);
}

static void append(Machine *machine, const Stmt *statement) {
    Value more = machine_evaluate(machine, statement->value);
    Value *list = reach_target(machine, statement->targets.at[0]);
    if (list) list_append(machine->context, &list->list, statement->value->depth, more.list);
    value_release(machine->context, more, 1);
}

static void delete_element(Machine *machine, const Expr *target) {
    Path path;
    trace(machine, target, &path);
    Value *element = reach(machine, &path, path.count);
    const Value *holder = element ? reach(machine, &path, path.count - 1) : NULL;
    if (!holder) return;
    List *list = holder->list;
    value_release(machine->context, *element, target->depth);
    size_t following = (size_t)(list->at + --list->count - element);
    memmove(element, element + 1, following * sizeof *element);
    context_tick(machine->context, (int64_t)following);
}

static Flow after_loop(Flow last) {
    return last == FLOW_BREAK || last == FLOW_CONTINUE ? FLOW_NEXT : last;
}

static bool loop_goes_on(Flow last) {
    return last == FLOW_NEXT || last == FLOW_CONTINUE;
}

typedef struct {
    const Stmt *loop;
    Flow last;
} Running;

static bool run_once(Machine *machine, Value element, void *user) {
    Running *running = user;
    const Variable *variable = running->loop->targets.at[0]->variable;
    machine_set_local(machine, variable, value_retain(element, variable->depth));
    return loop_goes_on(running->last = machine_run(machine, running->loop->body));
}

static Flow run_for(Machine *machine, const Stmt *loop) {
    if (machine_fold_for(machine, loop)) return FLOW_NEXT;
    Running running = {loop, FLOW_NEXT};
    machine_each_candidate(machine, &(LoopSite){loop->value, .statement = loop}, run_once,
                           &running);
    return after_loop(running.last);
}

static Flow run_while(Machine *machine, const Stmt *loop) {
    Flow last = FLOW_NEXT;
    while (loop_goes_on(last) && machine_number(machine, loop->value) &&
           context_tick(machine->context, WORK_PER_STEP))
        last = machine_run(machine, loop->body);
    return after_loop(last);
}

static void add_amount(Machine *machine, const Stmt *statement, int64_t *total) {
    if (__builtin_add_overflow(*total, machine_number(machine, statement->value), total))
        machine_fail(machine, statement->place, "%s", ARITHMETIC_OVERFLOW);
}

static bool is_met(Machine *machine, const Stmt *require) {
    const JudgeHost *host = machine->host;
    if (!host) return machine_number(machine, require->value);
    return !host->unmet || machine_number(machine, require->value) ||
           (context_ok(machine->context) && host->unmet(host->user, require));
}

static Flow run_read(Machine *machine, const Stmt *read) {
    ReadResult result = machine->host->read(machine->host->user, machine, read);
    return result == READ_DONE ? FLOW_NEXT : result == READ_LEAVES_LOOP ? FLOW_BREAK : FLOW_STOP;
}

static Flow run_statement(Machine *machine, const Stmt *statement) {
    switch (statement->kind) {
    case STMT_ASSIGN: assign(machine, statement); break;
    case STMT_APPEND: append(machine, statement); break;
    case STMT_DELETE: delete_element(machine, statement->targets.at[0]); break;
    case STMT_IF:
        return machine_run(machine, machine_number(machine, statement->value)
                                        ? statement->body
                                        : statement->otherwise);
    case STMT_FOR: return run_for(machine, statement);
    case STMT_WHILE: return run_while(machine, statement);
    case STMT_BREAK: return FLOW_BREAK;
    case STMT_CONTINUE: return FLOW_CONTINUE;
    case STMT_RETURN:
        machine->result = machine_evaluate(machine, statement->value);
        return FLOW_RETURN;
    case STMT_GAIN: add_amount(machine, statement, &machine->step.gain); break;
    case STMT_GIVE: add_amount(machine, statement, &machine->step.give); break;
    case STMT_AGAIN: machine->step.again = true; break;
    case STMT_PART: return machine_add_part(machine, statement);
    case STMT_REQUIRE: return is_met(machine, statement) ? FLOW_NEXT : FLOW_STOP;
    case STMT_READ: return run_read(machine, statement);
    case STMT_PRINT: return machine_print(machine, statement) ? FLOW_NEXT : FLOW_STOP;
    }
    return FLOW_NEXT;
}

Flow machine_run(Machine *machine, Block block) {
    Flow flow = FLOW_NEXT;
    for (size_t i = 0; i < block.count && flow == FLOW_NEXT; i++)
        flow = context_tick(machine->context, WORK_PER_STEP) ? run_statement(machine, block.at[i])
                                                             : FLOW_STOP;
    return flow;
}

Value machine_call(Machine *machine, const Expr *call) {
    const Function *function = call->function;
    Slot frame[function->locals.count + 1];
    memset(frame, 0, sizeof frame);
    for (size_t i = 0; i < call->operands.count; i++)
        frame[i] = (Slot){machine_evaluate(machine, call->operands.at[i]), SLOT_SET};
    Value result = {0};
    if (machine_descend(machine, call->place)) {
        Slot *caller = machine->frame;
        machine->frame = frame;
        if (machine_run(machine, function->body) == FLOW_RETURN)
            result = machine->result;
        else
            machine_fail(machine, function->place, "`%s` ends without `return`", function->name);
        machine->frame = caller;
        machine->calls--;
    }
    slots_clear(machine->context, frame, function->locals);
    return result;
}
