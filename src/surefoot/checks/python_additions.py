"""Whether an edit to Python tests only adds to them."""

import ast
import re
import unittest
from collections.abc import Iterable, Iterator, Sequence

from surefoot.checks.python_tests import UNPARSED, Function, imports, parsed, patches

# What pytest and unittest look up by name, and so applies to tests that never mention it.
_HOOK = re.compile(
    r"pytest(mark|_.*)|(async)?(set_?up|tear_?down)(_?(module|class|method|function))?"
    r"|load_tests|collect_ignore.*|__test__",
    re.IGNORECASE,
)
_IN_ANY_CLASS = set(dir(unittest.TestCase))


def only_adds(old: bytes, new: bytes, sharing: Iterable[bytes] = ()) -> bool:
    """Whether the old tests still mean what they did. `sharing`: files that get its fixtures."""
    before, after = parsed(old), parsed(new)
    if UNPARSED in (before, after) or patches(after) > patches(before):
        return False
    trees = [before, *map(parsed, sharing)]
    fixtures = {x.arg for tree in trees for x in ast.walk(tree) if isinstance(x, ast.arg)}
    return _extends(before.body, after.body, {*_globals(before), *fixtures})


def _globals(tree: ast.Module) -> Iterator[str]:
    """The names that it binds or looks up in its module."""
    for statement in tree.body:
        nodes = [*ast.walk(statement)]
        used = [node for node in nodes if isinstance(node, ast.Name)]
        if isinstance(statement, Function | ast.ClassDef):
            local = {node.id for node in used if isinstance(node.ctx, ast.Store)}
            yield from (statement.name, *(node.id for node in used if node.id not in local))
        else:
            yield from (node.id for node in used)


def _extends(old: Sequence[ast.stmt], new: Sequence[ast.stmt], used: set[str]) -> bool:
    """Each old statement is there, in order if it is no definition, and the rest touch none."""
    known = {pair for node in old for pair in imports(node).items()}
    due: dict[str, list[ast.stmt]] = {}
    for node in reversed(old):
        if not (imports(node) or _is_docstring(node)):
            due.setdefault(_name(node), []).append(node)
    for node in new:
        if bound := imports(node):
            if not all(pair in known or _is_free(pair[0], used) for pair in bound.items()):
                return False
        elif (waiting := due.get(_name(node))) and _keeps(waiting[-1], node):
            waiting.pop()
        elif not _stands_apart(node, used):
            return False
    return not any(due.values())


def _keeps(old: ast.stmt, new: ast.stmt) -> bool:
    if isinstance(old, ast.ClassDef) and isinstance(new, ast.ClassDef):
        header = _same([*old.bases, *old.decorator_list], [*new.bases, *new.decorator_list])
        members = {_name(node) for node in ast.walk(old)} | _IN_ANY_CLASS
        return header and _extends(old.body, new.body, members)
    if isinstance(old, Function) and type(new) is type(old) and old.name.startswith("test"):
        assert isinstance(new, Function)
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
    return name != "*" and name not in used and not _HOOK.fullmatch(name)


def _name(node: ast.AST) -> str:
    """That it defines or uses, if any."""
    found = (getattr(node, field, None) for field in ("name", "id", "attr", "arg"))
    return next((name for name in found if isinstance(name, str)), "")


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _same(old: Sequence[ast.AST], new: Sequence[ast.AST]) -> bool:
    return [*map(ast.dump, old)] == [*map(ast.dump, new)]
