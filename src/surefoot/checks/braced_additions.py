"""Whether a new version of a JavaScript, TypeScript, Go or Rust test file only adds to the old."""

import re
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from functools import cached_property

from surefoot.checks.braced_source import Source
from surefoot.checks.braced_statements import Statement, statements

MAX_DEPTH = 12
"""Of suites. A deeper one may not change."""

# These match tokens joined by spaces.
_WHOLE_FILE = re.compile(
    r"\b(it|test|describe|suite)( \. \w+)? \. only\b|(?<!\. )\b(fit|fdescribe) \( \""
    r"|\b(jest|vi) \. (mock|unstable_mockModule|hoisted)\b"
)
_PATCHES = re.compile(r"\b(jest|vi) \. (?!fn\b|mocked\b)|\bexpect \. |\. \w+ = (?!=)")
_ASSERTION = re.compile(r"(await )?(expect \(|assert\w* |require \. |t \. Run \()")
_LOOP_OF_TESTS = re.compile(r"for |.*? \. forEach \(")
_SAME_AS_GLOBAL = re.compile(r' (from|=require\()"(vitest"|@jest/globals"|node:)')
_MUST_FAIL = {"should_panic", "failing", "fails"}
_DECLARES = {"const", "let", "var", "mut", "function", "fn"}


@dataclass
class _Shape:
    words: tuple[str, ...]
    """All but its body and the rows of its tables."""
    rows: Counter[tuple[object, ...]]


class _Version:
    def __init__(self, source: Source) -> None:
        self.source = source

    def text(self, statement: Statement) -> str:
        words = (self.source.words[i] for i in statement.part)
        return " ".join('"' if word[0] in '"`' else word for word in words)

    def children(self, statement: Statement) -> list[Statement]:
        body = statement.body
        return [] if body is None else statements(self.source, self.source.inside(body))

    def shape(self, statement: Statement, *, with_body: bool) -> _Shape:
        source, words, rows = self.source, list[str](), Counter[tuple[object, ...]]()
        skipped_to, assigned = 0, ""
        for index in source.plain(statement.part):
            if index < skipped_to:
                continue
            words.append(word := source.words[index])
            if word in _DECLARES or source.word(index + 2) == ":=":
                assigned = source.word(index + 1)
            elif source.word(index + 1) == ":=":
                assigned = word
            if index == statement.body and not with_body:
                skipped_to = source.inside(index).stop
            elif self._is_table(index, assigned):
                skipped_to, assigned = source.inside(index).stop, ""
                for row in self._rows(index):
                    rows[len(words), *(source.words[i] for i in source.plain(row))] += 1
        return _Shape(tuple(words), rows)

    def uses(self, statement: Statement) -> set[str]:
        """The names that it takes from around it."""
        word, used, own = self.source.word, set[str](), set[str]()
        for i in statement.part:
            if word(i - 1) in _DECLARES or word(i + 1) == ":=":
                own.add(word(i))
            elif word(i - 1) != "." and not (word(i + 1) == ":" and word(i - 1) in "{,("):
                used.add(word(i))
        return used - own

    @cached_property
    def _looped_over(self) -> set[str]:
        return {self.source.words[i] for i in self.source.whole() if self._is_looped_over(i)}

    def _is_looped_over(self, index: int) -> bool:
        word, last = self.source.word, self.source.closing.get(index, index)
        before = index - 2 if word(index - 1) in ("&", "(") else index - 1
        method = word(last + 2) if word(last + 1) == "." else ""
        return word(before) in ("range", "of", "in", "each", "entries") or method == "forEach"

    def _is_table(self, index: int, assigned: str) -> bool:
        """A list that is looped over, so that another row is another test."""
        word, is_go = self.source.word, self.source.language == "go"
        if word(index) == "{" and word(index - 1) == "=" and assigned in self._looped_over:
            starts = [row.start for row in self._rows(index)]
            keys = {word(start) for start in starts if word(start + 1) == ":"}
            return len(keys) == len(starts)  # Or a later row could replace an old one.
        if word(index) != ("{" if is_go else "["):
            return False
        if not is_go:
            is_value = word(index - 1) in ("=", "&", "!") and assigned in self._looped_over
            return is_value or self._is_looped_over(index)
        if word(index - 1) == "}":  # The end of a struct that only this list has.
            return word(index + 1) == "{" or word(index + 2) == ":"
        if word(index + 1) == "{" and word(self.source.inside(index).stop + 1) == ".":
            return True  # A list whose own method runs the rows.
        return word(index - 2) in ("]", "*") and assigned in self._looped_over

    def _rows(self, opening: int) -> list[range]:
        source, inside = self.source, self.source.inside(opening)
        ends = [i for i in source.outermost(inside) if source.words[i] == ","]
        parts = map(range, [inside.start, *(end + 1 for end in ends)], [*ends, inside.stop])
        return [part for part in parts if part]


class Comparison:
    def __init__(self, old: Source, new: Source) -> None:
        self._old, self._new = _Version(old), _Version(new)

    def only_adds(self) -> bool:
        old, new = (statements(x.source, x.source.whole()) for x in (self._old, self._new))
        return self._scope_only_adds(old, new, 0)

    def _scope_only_adds(self, old: list[Statement], new: list[Statement], depth: int) -> bool:
        """Of a file or suite, in which tests may move."""
        imported, now_imported = _imports(old), _imports(new)
        if not imported.items() <= now_imported.items():
            return False
        waiting: dict[object, deque[tuple[Statement, _Shape]]] = defaultdict(deque)
        for each in (each for each in old if each.kind != "import"):
            shape = self._old.shape(each, with_body=depth >= MAX_DEPTH)
            waiting[shape.words].append((each, shape))
        used = {name for each in old for name in self._old.uses(each)}
        for each in (each for each in new if each.kind != "import"):
            shape = self._new.shape(each, with_body=depth >= MAX_DEPTH)
            if not waiting[shape.words]:
                kept = self._may_add(each, used, depth, hooks=not old)
            else:
                was, old_shape = waiting[shape.words].popleft()
                kept = old_shape.rows <= shape.rows and self._body_only_adds(was, each, depth)
            if not kept:
                return False
        added = {
            name
            for name, origin in now_imported.items()
            if name not in imported and not _SAME_AS_GLOBAL.match(origin)
        }
        only_for_effect = any(x.startswith('_"') and x != '_"embed"' for x in added)
        return not (any(waiting.values()) or used & added or only_for_effect)

    def _body_only_adds(self, old: Statement, new: Statement, depth: int) -> bool:
        before, after = self._old.children(old), self._new.children(new)
        if old.kind == "suite":
            return depth >= MAX_DEPTH or self._scope_only_adds(before, after, depth + 1)
        must_fail = _MUST_FAIL.intersection(self._old.shape(old, with_body=False).words)
        used = {name for each in before for name in self._old.uses(each)}
        waiting = deque(self._old.shape(each, with_body=True) for each in before)
        for each in after:
            shape = self._new.shape(each, with_body=True)
            if waiting and waiting[0].words == shape.words and waiting[0].rows <= shape.rows:
                waiting.popleft()
                continue
            # What follows the last of the old lines cannot change them, unless it is hoisted.
            text = self._new.text(each)
            in_place = _ASSERTION.match(text) if waiting else old.kind == "test"
            if must_fail or not in_place or used & each.binds.keys() or _WHOLE_FILE.search(text):
                return False
        return not waiting

    def _may_add(self, statement: Statement, used: set[str], depth: int, *, hooks: bool) -> bool:
        """`hooks`: whether the scope has no old test for one to act on."""
        text = self._new.text(statement)
        if _WHOLE_FILE.search(text) or used & statement.binds.keys():
            return False
        match statement.kind:
            case "test" | "import":
                return True
            case "hook":
                return hooks
            case "suite":
                inner = self._new.children(statement) if depth < MAX_DEPTH else []
                is_js = self._new.source.language == "js"  # Where a suite's own code runs first.
                return not is_js or self._scope_only_adds([], inner, depth + 1)
            case "declaration":
                runs_now = re.split(r"=>|\b(?:function|class|func|fn)\b", text, maxsplit=1)[0]
                return not _PATCHES.search(runs_now)
            case "other":
                return bool(_LOOP_OF_TESTS.match(text) and re.search(r"\b(it|test) [.(]", text))


def _imports(scope: list[Statement]) -> dict[str, str]:
    return {name: origin for x in scope if x.kind == "import" for name, origin in x.binds.items()}
