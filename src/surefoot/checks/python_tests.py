"""Tests in Python source."""

import ast
import re
import warnings
from collections.abc import Iterable, Sequence

_Function = ast.FunctionDef | ast.AsyncFunctionDef

_DECLARED = re.compile(r"^[ \t]*(?:async +)?def +(test\w*)", re.MULTILINE)
# What pytest and unittest look up by name, and so applies to tests that never mention it.
_HOOK = re.compile(r"pytest(mark|_)|set_?up|tear_?down|load_tests|collect_ignore|run$|__", re.I)


def names(text: str) -> list[str]:
    """Of the tests that it declares."""
    return _DECLARED.findall(text)


def only_adds(old: bytes, new: bytes, sharing: Iterable[bytes] = ()) -> bool:
    """Whether the old tests still mean what they did. `sharing`: files that get its fixtures."""
    before, after = _parsed(old), _parsed(new)
    if not before or not after or patches(new) > patches(old):
        return False
    used = {_name(node) for node in ast.walk(before)}
    for other in filter(None, map(_parsed, sharing)):
        used |= {node.arg for node in ast.walk(other) if isinstance(node, ast.arg)}
    return _extends(before.body, after.body, used)


def patches(source: bytes) -> int:
    """How often it alters another module as it is imported, which every other test would feel."""
    ahead: list[ast.AST] = [*tree.body] if (tree := _parsed(source)) else []
    imported = {name for node in ahead for name in _imports(node)}
    count = 0
    while ahead:
        match node := ahead.pop():
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                continue
            case ast.Attribute(ctx=ast.Store()):
                count += ast.unparse(node).partition(".")[0] in imported
            case ast.Subscript(ast.Attribute(attr="modules" | "__dict__"), ctx=ast.Store()):
                count += 1
            case ast.Call(ast.Name("setattr") | ast.Attribute(ast.Call(), "start")):
                count += 1
            case _:
                pass
        ahead += ast.iter_child_nodes(node)
    return count


def _parsed(source: bytes) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _extends(old: Sequence[ast.stmt], new: Sequence[ast.stmt], used: set[str]) -> bool:
    """Each old statement is there, in order if it is no definition, and the rest touch none."""
    imports = {pair for node in old for pair in _imports(node).items()}
    due: dict[str, list[ast.stmt]] = {}
    for node in reversed(old):
        if not (_imports(node) or _is_docstring(node)):
            due.setdefault(_name(node), []).append(node)
    for node in new:
        if bound := _imports(node):
            if not all(pair in imports or _is_free(pair[0], used) for pair in bound.items()):
                return False
        elif (waiting := due.get(_name(node))) and _keeps(waiting[-1], node, used):
            waiting.pop()
        elif not _stands_apart(node, used):
            return False
    return not any(due.values())


def _keeps(old: ast.stmt, new: ast.stmt, used: set[str]) -> bool:
    if isinstance(old, ast.ClassDef) and isinstance(new, ast.ClassDef):
        header = _same([*old.bases, *old.decorator_list], [*new.bases, *new.decorator_list])
        return header and _extends(old.body, new.body, used)
    if isinstance(old, _Function) and type(new) is type(old) and old.name.startswith("test"):
        assert isinstance(new, _Function)
        return (
            _same([old.args], [new.args])
            and len(old.decorator_list) == len(new.decorator_list)
            and all(map(_keeps_cases, old.decorator_list, new.decorator_list))
            and _asserts_more(old.body, new.body)
        )
    return _same([old], [new])


def _keeps_cases(old: ast.expr, new: ast.expr) -> bool:
    match old, new:
        case (
            ast.Call(ast.Attribute(attr="parametrize"), [a, ast.List(few) | ast.Tuple(few)]),
            ast.Call(ast.Attribute(attr="parametrize"), [b, ast.List(many) | ast.Tuple(many)]),
        ):
            return _same([a], [b]) and {*map(ast.dump, few)} <= {*map(ast.dump, many)}
        case _:
            return _same([old], [new])


def _asserts_more(old: Sequence[ast.stmt], new: Sequence[ast.stmt]) -> bool:
    """Assertions may be put in anywhere, and other statements after the last old one."""
    due = [node for node in reversed(old) if not _is_docstring(node)]
    for node in new:
        inside = [*ast.walk(node)]
        if due and _same([due[-1]], [node]):
            due.pop()
        elif any(isinstance(x, ast.Yield | ast.YieldFrom) for x in inside):
            return False  # The test would become a generator, whose body never runs.
        elif due and not _is_docstring(node):
            asserts = re.match(r"(self\.)?assert", ast.unparse(node))
            if not asserts or any(isinstance(x, ast.NamedExpr) for x in inside):
                return False
    return not due


def _stands_apart(node: ast.stmt, used: set[str]) -> bool:
    """Whether a new statement leaves the old tests alone."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            options = {k.arg for x in node.decorator_list for k in getattr(x, "keywords", ())}
            return _is_free(node.name, used) and not options & {"autouse", "name"}
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return _is_free(name, used)
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return not node.orelse
        case _:
            return _is_docstring(node)


def _is_free(name: str, used: set[str]) -> bool:
    return name != "*" and name not in used and not _HOOK.match(name)


def _imports(node: ast.AST) -> dict[str, str]:
    """Each name that it binds, and to what."""
    match node:
        case ast.Import(aliases):
            tops = [(x.asname, x.name if x.asname else x.name.partition(".")[0]) for x in aliases]
            return {name or module: module for name, module in tops}
        case ast.ImportFrom(module, aliases, level):
            return {x.asname or x.name: f"{level} {module} {x.name}" for x in aliases}
        case _:
            return {}


def _name(node: ast.AST) -> str:
    """That it defines or uses, if any."""
    found = (getattr(node, field, None) for field in ("name", "id", "attr", "arg"))
    return next((name for name in found if isinstance(name, str)), "")


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _same(old: Sequence[ast.AST], new: Sequence[ast.AST]) -> bool:
    return [*map(ast.dump, old)] == [*map(ast.dump, new)]
