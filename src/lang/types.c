#include "lang/types.h"

struct Type {
    Type *inner;
    int levels;
    bool is_unknown;
};

typedef struct {
    int depth;
    Type *unknown; /* NULL when the core is the integer */
} Measure;

static Measure measure(Type *type) {
    Measure result = {0, type};
    for (; result.unknown && !result.unknown->is_unknown; result.unknown = result.unknown->inner)
        result.depth += result.unknown->levels;
    if (type && !type->is_unknown) *type = (Type){result.unknown, result.depth, false};
    return result;
}

Type *type_unknown(Tree *tree) {
    Type *type = tree_new(tree, sizeof *type);
    if (type) type->is_unknown = true;
    return type;
}

Type *type_wrap(Tree *tree, Type *type, int levels) {
    Type *wrapped = tree_new(tree, sizeof *wrapped);
    Measure inner = measure(type);
    if (wrapped) *wrapped = (Type){inner.unknown, inner.depth + levels, false};
    return wrapped;
}

int type_depth(Type *type) {
    return measure(type).depth;
}

bool type_is_known(Type *type) {
    return !measure(type).unknown;
}

static bool can_become(Measure from, Measure to) {
    return from.unknown && from.unknown != to.unknown && from.depth <= to.depth;
}

bool type_can_unify(Type *a, Type *b) {
    Measure first = measure(a), second = measure(b);
    return first.depth == second.depth || can_become(first, second) || can_become(second, first);
}

bool type_unify(Type *a, Type *b) {
    Measure first = measure(a), second = measure(b);
    if (can_become(first, second))
        *first.unknown = (Type){second.unknown, second.depth - first.depth, false};
    else if (can_become(second, first))
        *second.unknown = (Type){first.unknown, first.depth - second.depth, false};
    else
        return first.depth == second.depth;
    return true;
}

const char *type_name(Type *type) {
    Measure found = measure(type);
    if (found.depth <= 0) return "a number";
    if (found.depth == 1) return found.unknown ? "a list" : "a list of numbers";
    return found.depth == 2 ? "a list of lists" : "a list of lists of lists";
}
