"""What each statement of a JavaScript, TypeScript, Go or Rust test file is."""

import re
from dataclasses import dataclass, field
from typing import Literal

from surefoot.checks.braced_source import Source

Kind = Literal["test", "suite", "hook", "import", "declaration", "other"]

_JS_CALLS: dict[str, Kind] = {
    **dict.fromkeys(("it", "test", "xit", "xtest", "fit"), "test"),
    **dict.fromkeys(("describe", "suite", "context", "xdescribe", "fdescribe"), "suite"),
    **dict.fromkeys(("beforeEach", "afterEach", "beforeAll", "afterAll"), "hook"),
}
_JS_MODIFIERS = {"export", "async", "declare", "abstract"}
_JS_DECLARES = {"const", "let", "var", "function", "class", "type", "interface", "enum"}
_GO_TEST = re.compile(r"(Test|Example|Fuzz|Benchmark)(?![a-z])")
_RUST_DECLARES = {"fn", "struct", "enum", "trait", "type", "const", "static", "macro_rules", "let"}


@dataclass
class Statement:
    part: range
    kind: Kind = "other"
    name: str = ""
    """Of a test or suite."""
    body: int | None = None
    """The opening brace of a test or suite."""
    binds: dict[str, str] = field(default_factory=dict)
    """The names that it declares, each with where it is imported from."""
    test_only: bool = False
    """Rust compiles it for tests alone."""


def statements(source: Source, part: range) -> list[Statement]:
    read = {"js": _js, "go": _go, "rust": _rust}[source.language]
    return [read(source, each) for each in source.statements(part)]


def _js(source: Source, part: range) -> Statement:
    outer = [i for i in source.outermost(part) if source.words[i] not in {";", *_JS_MODIFIERS}]
    words = [source.words[i] for i in outer] or [""]
    if words[0] in _JS_CALLS and words[-1] == "(" and "=" not in words:
        arguments = [*source.outermost(source.inside(outer[-1]))]
        blocks = [i for i in arguments if source.words[i] == "{" and source.word(i - 1) in "=>)"]
        name = source.word(outer[-1] + 1).strip('"`')
        return Statement(part, _JS_CALLS[words[0]], name, blocks[-1] if blocks else None)
    if words[0] == "import" and "from" in words:
        return _js_import(source, part, outer[words.index("from")])
    if words[0] not in _JS_DECLARES or len(words) < 2:
        return Statement(part)
    if words[2:4] == ["=", "require"]:
        return _js_import(source, part, outer[2])
    pattern = source.inside(outer[1]) or [outer[1]]
    later = [i + 1 for i in outer if source.words[i] == ","]
    return Statement(part, "declaration", binds=_names(source, [*pattern, *later]))


def _js_import(source: Source, part: range, end: int) -> Statement:
    origin = "".join(source.words[i] for i in source.plain(range(end, part.stop)))
    binds: dict[str, str] = {}
    for index in range(part.start + 1, end):
        if source.words[index].isidentifier() and source.word(index + 1) in (",", "}", "from", "="):
            renamed = source.word(index - 1) in ("as", ":")
            binds[source.words[index]] = f"{source.word(index - 2) if renamed else ''} {origin}"
    return Statement(part, "import", binds=binds)


def _go(source: Source, part: range) -> Statement:
    first, second = source.word(part.start), source.word(part.start + 1)
    if first == "func" and second in ("init", "TestMain"):
        return Statement(part, "hook")
    if first == "func" and _GO_TEST.match(second):
        return Statement(part, "test", second, _last_block(source, part))
    if first == "func":
        return Statement(part, "declaration", binds=_names(source, [part.start + 1]))
    if first not in ("import", "var", "const", "type"):
        return Statement(part)
    specs = [*source.statements(source.inside(part.start + 1) if second == "(" else part[1:])]
    if first != "import":
        return Statement(part, "declaration", binds=_names(source, [x.start for x in specs]))
    paths = ["".join(source.words[i] for i in source.plain(spec)) for spec in specs]
    return Statement(part, "import", binds=dict.fromkeys(paths, ""))


def _rust(source: Source, part: range) -> Statement:
    outer = [*source.outermost(part)]
    words = [source.words[i] for i in outer]
    groups = [source.inside(i) for i in outer if source.words[i - 1 : i + 1] == ["#", "["]]
    attributes = ["".join(source.words[each.start : each.stop]) for each in groups]
    is_test = any(re.match(r"(\w+::)*(test|rstest|test_case)(\(|$)", each) for each in attributes)
    test_only = is_test or any(re.match(r"cfg\((all\()?test\b", each) for each in attributes)
    keywords = {"mod", "use", "impl"} | (
        _RUST_DECLARES - {"const"} if "fn" in words else _RUST_DECLARES
    )
    at = next((i for i in outer if source.words[i] in keywords), None)
    if at is None or words[:2] == ["#", "!"] or "macro_use" in attributes:
        return Statement(part, test_only=test_only)
    keyword, name = source.words[at], source.word(at + 1)
    if is_test or keyword == "mod":
        kind = "test" if is_test else "suite"
        return Statement(part, kind, name, _last_block(source, part), test_only=test_only)
    if keyword == "use":
        binds = _rust_imports(source, range(at + 1, part.stop))
        return Statement(part, "import", binds=binds, test_only=test_only)
    declared = [] if keyword == "impl" else [at + 2 if name in ("!", "mut") else at + 1]
    return Statement(part, "declaration", binds=_names(source, declared), test_only=test_only)


def _rust_imports(source: Source, part: range) -> dict[str, str]:
    binds: dict[str, str] = {}
    paths = [0]  # For each open brace, a hash of the path to it. Paths in full could grow long.
    path = 0
    for index in part:
        word = source.words[index]
        if word == "{":
            paths.append(path)
        elif word in (",", "}"):
            if word == "}" and len(paths) > 1:
                paths.pop()
            path = paths[-1]
        elif word not in ("::", ";"):
            path = hash((path, word))
            if source.word(index + 1) in (",", "}", ";"):
                binds[word if word not in ("*", "_", "self") else f"{word} {path}"] = str(path)
    return binds


def _last_block(source: Source, part: range) -> int | None:
    return max((i for i in source.outermost(part) if source.words[i] == "{"), default=None)


def _names(source: Source, indexes: list[int]) -> dict[str, str]:
    return {word: "" for word in map(source.word, indexes) if word.isidentifier() and word != "_"}
