"""What a Python file holds: tests, imports, and patches to other modules."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress

Function = ast.FunctionDef | ast.AsyncFunctionDef

_Documented = ast.Module | ast.ClassDef | Function

UNPARSED = ast.Module([], [])
_DECLARED = re.compile(r"^[ \t]*(?:async +)?def +(test\w*)", re.MULTILINE)
_PATCH = re.compile(r"(\w+\.)*(setattr|patch(\.\w+)?|modules\.(setdefault|update))")


def names(text: str) -> list[str]:
    """Of the tests that it declares."""
    return _DECLARED.findall(text)


def collectable(source: bytes) -> Iterator[str]:
    """Those of its tests that a runner is sure to find."""
    for node in parsed(source).body:
        members = [node]
        if isinstance(node, ast.ClassDef):
            is_case = any("TestCase" in ast.unparse(base) for base in node.bases)
            members = node.body if is_case or node.name.startswith("Test") else []
        for each in members:
            if isinstance(each, Function) and each.name.startswith("test"):
                marks = "".join(map(ast.unparse, each.decorator_list))
                yield from [each.name] * ("fixture" not in marks)


def imported(source: bytes) -> set[str]:
    """The top-level modules that it asks for."""
    nodes = [*ast.walk(parsed(source))]
    whole = [x.name for node in nodes if isinstance(node, ast.Import) for x in node.names]
    parts = [x.module or "" for x in nodes if isinstance(x, ast.ImportFrom) and not x.level]
    return {name.partition(".")[0] for name in whole + parts}


def doctests(source: bytes) -> set[tuple[str, str]]:
    """Each example, and what it should print."""
    import doctest  # It brings the debugger, and few projects need it.

    texts = (ast.get_docstring(x) for x in ast.walk(parsed(source)) if isinstance(x, _Documented))
    with suppress(ValueError):
        examples = map(doctest.DocTestParser().get_examples, filter(None, texts))
        return {(example.source, example.want) for each in examples for example in each}
    return set()


def patches(tree: ast.Module) -> int:
    """How often it alters another module as it is imported, which every other test would feel."""
    ahead: list[ast.AST] = [*tree.body]
    modules = {name for node in ahead for name in imports(node)}
    count = 0
    while ahead:
        match node := ahead.pop():
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                pass
            case ast.ClassDef(body=body):  # A decorator patches only for the class's own tests.
                ahead += body
            case ast.Attribute(ctx=ast.Store()):
                count += ast.unparse(node).partition(".")[0] in modules
            case ast.Subscript(ast.Attribute(attr="modules" | "__dict__"), ctx=ast.Store()):
                count += 1
            case ast.Call(function) if _PATCH.fullmatch(ast.unparse(function)):
                count += 1
            case _:
                ahead += ast.iter_child_nodes(node)
    return count


def parsed(source: bytes) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return UNPARSED


def imports(node: ast.AST) -> dict[str, str]:
    """Each name that it binds, and to what."""
    match node:
        case ast.Import(aliases):
            tops = [(x.asname, x.name if x.asname else x.name.partition(".")[0]) for x in aliases]
            return {name or module: module for name, module in tops}
        case ast.ImportFrom(module, aliases, level):
            return {x.asname or x.name: f"{level} {module} {x.name}" for x in aliases}
        case _:
            return {}
