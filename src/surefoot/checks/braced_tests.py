"""Tests in JavaScript, TypeScript, Go and Rust source."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

from surefoot.checks.braced_additions import MAX_DEPTH, Comparison
from surefoot.checks.braced_source import Language, Source
from surefoot.checks.braced_statements import Statement, statements

SUFFIXES = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".go", ".rs")

_LANGUAGES: dict[str, Language] = {".go": "go", ".rs": "rust"}
_DIRECTIVE = re.compile(r"^// ?(?:go:build|\+build) .*|@(?:jest|vitest)-environment.*")
_GO_OUTPUT = re.compile(r"(?im)^[ \t]*// ?(?:unordered )?output:.*(?:\n[ \t]*//.*)*")
_RUST_FENCE = re.compile(r"(?m)^[ \t]*//[/!][ \t]*```(.*)\n")
_RUST_EXAMPLE = re.compile(r"(rust|should_panic|no_run|compile_fail|edition\d+|[, \r])*")


def names(suffix: str, text: str) -> list[str]:
    """Of the tests that it declares."""
    source = _source(suffix, text)
    return [each.name for each in _walk(source, source.whole()) if each.kind == "test"]


def only_adds(suffix: str, old: str, new: str) -> bool:
    """Whether the old tests still mean what they did. `old` is empty for a new file."""
    before, after = _source(suffix, old), _source(suffix, new)
    if not old:
        return suffix != ".go" or all(x.kind != "hook" for x in statements(after, after.whole()))
    return (
        _directives(before) == _directives(after)
        and _tests_in_comments(before) <= _tests_in_comments(after)
        and Comparison(before, after).only_adds()
    )


def inline_tests(rust: str) -> str:
    """The part of a source file that is test code."""
    return "".join(f"{rust[span]}\n" for _, span in _inline(rust))


def with_inline_tests(rust: str, of: str) -> str:
    """The first file's own code, with the second's tests. The second, if they do not fit."""
    originals: dict[str, deque[str]] = defaultdict(deque)
    for name, span in _inline(of):
        originals[name].append(of[span])
    parts, position = list[str](), 0
    for name, span in _inline(rust):
        parts += [rust[position : span.start], originals[name].popleft() if originals[name] else ""]
        position = span.stop
    missing = (f"\n{text}\n" for name, texts in originals.items() if name for text in texts)
    merged = "".join([*parts, rust[position:], *missing])
    return merged if only_adds(".rs", inline_tests(of), inline_tests(merged)) else of


def _source(suffix: str, text: str) -> Source:
    return Source(_LANGUAGES.get(suffix, "js"), text)


def _walk(source: Source, part: range, depth: int = 0) -> Iterator[Statement]:
    for each in statements(source, part):
        yield each
        if each.kind == "suite" and each.body is not None and depth < MAX_DEPTH:
            yield from _walk(source, source.inside(each.body), depth + 1)


def _directives(source: Source) -> set[str]:
    """The comments that decide whether and how a file runs."""
    return {found.strip() for each in source.comments for found in _DIRECTIVE.findall(each)}


def _tests_in_comments(source: Source) -> set[str]:
    """Rust's examples, and the output that Go's must print."""
    text = source.text
    found = (
        _GO_OUTPUT.findall(text) if source.language == "go" else [text[x] for x in _examples(text)]
    )
    return {" ".join(each.split()) for each in found}


def _examples(rust: str) -> Iterator[slice]:
    fences = [*_RUST_FENCE.finditer(rust)]
    for opening, closing in zip(fences[::2], fences[1::2], strict=False):
        if _RUST_EXAMPLE.fullmatch(opening[1]):
            yield slice(opening.start(), closing.end())


def _inline(rust: str) -> Iterator[tuple[str, slice]]:
    """In order, each piece of test code with a name to know it by. An example has none."""
    source = Source("rust", rust)
    pieces = [("", span) for span in _examples(rust)]
    for each in _walk(source, source.whole()):
        if each.test_only:
            span = slice(source.spans[each.part.start][0], source.spans[each.part[-1]][1])
            pieces.append((f"{each.kind} {each.name}", span))
    position = 0
    for name, span in sorted(pieces, key=lambda piece: piece[1].start):
        if span.start >= position:  # Else it is part of the one before.
            position = span.stop
            yield name, span
