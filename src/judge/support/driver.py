"""Runs a LeetCode-style `class Solution`.

driver.py inspect FILE              prints this interpreter and its flags, then "program", or else
                                    the imports that the class needs and then its methods
driver.py call FILE METHOD IMPORTS  answers the calls on standard input, one line for each
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False  # `typing` and `ast` would slow the start of every run
if TYPE_CHECKING:
    import ast
    from typing import Any, Iterator

# What LeetCode imports before a pasted solution. The built-ins come last, so that `pow` is theirs.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json typing builtins"
).split()
# What it defines besides. The first three come from a package that need not be installed.
SORTED = {"SortedList", "SortedDict", "SortedSet"}
NODES = """
class ListNode:
    def __init__(self, val=0, next=None):
        self.val, self.next = val, next
class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val, self.left, self.right = val, left, right
"""
# Names that `site` defines, or that can import what the text does not show.
SITE_NAMES = {"exit", "quit", "exec", "eval", "__import__", "import_module", "run_path"}
RECURSION_LIMIT = 10**6


def read_source(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def mentioned_names(tree: ast.AST) -> set[str]:
    import ast

    nodes = [node for node in ast.walk(tree) if isinstance(node, (ast.Name, ast.Attribute))]
    return {node.id if isinstance(node, ast.Name) else node.attr for node in nodes}


def calls(caller: ast.FunctionDef, callee: ast.FunctionDef) -> bool:
    import ast

    attributes = {node.attr for node in ast.walk(caller) if isinstance(node, ast.Attribute)}
    return caller.name != callee.name and callee.name in attributes


def describe(method: ast.FunctionDef, methods: list[ast.FunctionDef]) -> str:
    """Name, fewest and most arguments, and its standing as method.h has it."""
    is_static = any("staticmethod" in mentioned_names(each) for each in method.decorator_list)
    most = max(len(method.args.posonlyargs + method.args.args) - (not is_static), 0)
    is_called = any(calls(other, method) for other in methods)
    standing = 0 if is_called else 1 + any(calls(method, other) for other in methods)
    return f"{method.name} {max(most - len(method.args.defaults), 0)} {most} {standing}"


def sorted_names(tree: ast.AST) -> set[str]:
    import ast

    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
    return SORTED & mentioned_names(tree) - own


def imports_for(tree: ast.AST) -> str:
    """Only what the code names outside annotations, since each import slows every run."""
    import ast

    for node in ast.walk(tree):
        vars(node).update(annotation=None, returns=None)
    wanted = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    owners = {node.value.id for node in attributes if isinstance(node.value, ast.Name)}
    sources = {}
    for module in MODULES:
        names: dict[str, Any] = {}
        exec(f"from {module} import *", names)
        sources.update({name: f"from {module} import {name}" for name in wanted & set(names)})
    for module in wanted & set(MODULES):
        # `bisect`, `copy` and `random` are both modules and functions.
        if module in owners or module not in sources:
            sources[module] = f"import {module}"
    sources.update({name: f"from sortedcontainers import {name}" for name in sorted_names(tree)})
    return "; ".join(["pass", *sorted(sources.values())])


def needs_site(tree: ast.AST) -> bool:
    """Setting up the installed packages can take most of a short run."""
    import ast

    nodes = list(ast.walk(tree))
    modules = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    standard = getattr(sys, "stdlib_module_names", ())
    return any(module.split(".")[0] not in standard for module in modules) or bool(
        SITE_NAMES & mentioned_names(tree) or sorted_names(tree)
    )


def reads_input(tree: ast.AST) -> bool:
    import ast

    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    firsts = [
        node.args[0]
        for node in nodes
        if isinstance(node, ast.Call)
        and node.args
        and {"open", "read"} & mentioned_names(node.func)
    ]
    return (
        "stdin" in mentioned_names(tree)
        or "input" in {node.id for node in names} - own
        or any(getattr(first, "value", None) in (0, "/dev/stdin") for first in firsts)
    )


def inspect(path: str) -> None:
    import ast
    import importlib.util
    import traceback

    source = read_source(path)
    try:
        compile(source, path, "exec")
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    tree = ast.parse(source)
    classes = [each for each in tree.body if isinstance(each, ast.ClassDef)]
    solutions = [each for each in classes if each.name == "Solution"]
    print(sys.executable)
    print("-B" if needs_site(tree) else "-BS")
    if not solutions or reads_input(tree):
        print("program")
        return
    if sorted_names(tree) and not importlib.util.find_spec("sortedcontainers"):
        sys.exit("it uses sortedcontainers; on Debian, install python3-sortedcontainers")
    print(imports_for(tree))
    methods = [each for each in solutions[-1].body if isinstance(each, ast.FunctionDef)]
    for method in methods:
        if not method.name.startswith("_"):
            print(describe(method, methods))


def read_value(numbers: Iterator[int], depth: int, is_text: int) -> Any:
    number = next(numbers)
    if depth == 0:
        return chr(number) if is_text else number
    elements = [read_value(numbers, depth - 1, is_text) for _ in range(number)]
    return "".join(elements) if is_text and depth == 1 else elements


def show(result: object) -> str:
    if isinstance(result, (list, tuple)):
        return " ".join(map(show, result))
    return str(result).lower() if isinstance(result, bool) else str(result)


def returns_truth(method: Any) -> bool:
    """LeetCode takes any value, such as `n % 4` or None, from a method that declares a bool."""
    declared = getattr(method, "__annotations__", {}).get("return")
    return declared == "bool" or ":rtype: bool" in (method.__doc__ or "")


def serve(path: str, method: str, imports: str) -> None:
    """Each call is the number of its arguments, then each one's depth, text mark and value."""
    numbers = map(int, sys.stdin.read().split())
    answers, sys.stdout = sys.stdout, sys.stderr  # what the solution prints is not its answer
    module = sys.modules["solution"] = type(sys)("solution")  # where dataclasses look
    names = vars(module)
    exec(imports + NODES, names)
    exec(compile(read_source(path), path, "exec"), names)  # it inherits our lazy annotations
    for count in numbers:
        arguments = [read_value(numbers, next(numbers), next(numbers)) for _ in range(count)]
        entry = getattr(names["Solution"](), method)
        result = entry(*arguments)
        print(show(bool(result) if returns_truth(entry) else result), file=answers, flush=True)


def call(path: str, method: str, imports: str) -> None:
    sys.setrecursionlimit(RECURSION_LIMIT)
    try:
        serve(path, method, imports)
    except Exception as error:
        import traceback

        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename == __file__:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames, -5)
        sys.exit(1)


if __name__ == "__main__":
    if sys.argv[1] == "inspect":
        inspect(sys.argv[2])
    else:
        call(*sys.argv[2:])
