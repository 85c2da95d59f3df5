"""Runs a LeetCode-style `class Solution`.

driver.py inspect FILE              prints this interpreter, then "program", or else the imports
                                    that the class needs and then its methods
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
    "string re collections heapq bisect copy math random itertools functools operator typing "
    "builtins"
).split()
RECURSION_LIMIT = 10**6


def read_source(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def mentioned_names(tree: ast.AST) -> set[str]:
    import ast

    nodes = [node for node in ast.walk(tree) if isinstance(node, (ast.Name, ast.Attribute))]
    return {node.id if isinstance(node, ast.Name) else node.attr for node in nodes}


def describe(method: ast.FunctionDef, methods: list[ast.FunctionDef]) -> str:
    """Name, fewest and most arguments, and whether another method uses it."""
    import ast

    is_static = any("staticmethod" in mentioned_names(each) for each in method.decorator_list)
    most = max(len(method.args.posonlyargs + method.args.args) - (not is_static), 0)
    is_helper = any(
        isinstance(node, ast.Attribute) and node.attr == method.name
        for other in methods
        if other.name != method.name
        for node in ast.walk(other)
    )
    return f"{method.name} {max(most - len(method.args.defaults), 0)} {most} {int(is_helper)}"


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
    for module in wanted & {"sys", *MODULES}:
        # `bisect`, `copy` and `random` are both modules and functions.
        if module in owners or module not in sources:
            sources[module] = f"import {module}"
    return "; ".join(["pass", *sorted(sources.values())])


def inspect(path: str) -> None:
    import ast
    import traceback

    source = read_source(path)
    try:
        compile(source, path, "exec")
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    tree = ast.parse(source)
    classes = [each for each in tree.body if isinstance(each, ast.ClassDef)]
    solutions = [each for each in classes if each.name == "Solution"]
    rest = [each for each in tree.body if each not in solutions]
    reads_input = any({"input", "stdin", "open"} & mentioned_names(each) for each in rest)
    print(sys.executable)
    if not solutions or reads_input or "stdin" in mentioned_names(tree):
        print("program")
        return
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


def serve(path: str, method: str, imports: str) -> None:
    """Each call is the number of its arguments, then each one's depth, text mark and value."""
    numbers = map(int, sys.stdin.read().split())
    answers, sys.stdout = sys.stdout, sys.stderr  # what the solution prints is not its answer
    names: dict[str, Any] = {"__name__": "solution"}
    exec(imports, names)
    exec(compile(read_source(path), path, "exec"), names)  # it inherits our lazy annotations
    for count in numbers:
        arguments = [read_value(numbers, next(numbers), next(numbers)) for _ in range(count)]
        print(show(getattr(names["Solution"](), method)(*arguments)), file=answers, flush=True)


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
