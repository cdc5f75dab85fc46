"""JavaScript, TypeScript, Go and Rust source as tokens and statements, whatever its layout."""

import re
from collections.abc import Iterator
from typing import Literal

Language = Literal["js", "go", "rust"]

# A comment or string that is not closed runs to the end, so that no text is scanned twice.
_COMMENT = r"(?P<comment>//.*|/\*[\s\S]*?(?:\*/|\Z))"
_REST = r"[\w$]+|=>|:=|::|\S"
_TOKEN: dict[Language, re.Pattern[str]] = {
    # A quote straight after a letter is an apostrophe, in JSX.
    "js": re.compile(rf"""{_COMMENT}|(?<!\w)(?P<quote>["'])(?:\\.|(?!\2)[^\\\n])*+\2?|{_REST}"""),
    "go": re.compile(rf"""{_COMMENT}|`[^`]*`?|(["'])(?:\\.|(?!\2)[^\\\n])*+\2?|{_REST}"""),
    "rust": re.compile(
        rf"""{_COMMENT}|[bc]?r(#*+)"[\s\S]*?(?:"\2|\Z)|"(?:\\[\s\S]|[^"\\])*+"?"""
        rf"""|'(?:\\.[^'\n]{{0,9}}|[^'\\])'|#+|{_REST}"""
    ),
}
_TEMPLATE = re.compile(r"[`}](?:\\[\s\S]|\$(?!\{)|[^`\\$])*+(?:`|\$\{)?")
_REGEX = re.compile(r"/(?:\\.|\[(?:\\.|[^\]\\\n])*+\]?|[^/\\\n])*+/?")
_BEFORE_REGEX = {*"(,=:[!&|?{;", "=>", "return"}
_NESTED_COMMENT = re.compile(r"/\*|\*/|\Z")
_OPENING, _CLOSING = {*"([{"}, {*")]}"}
_GOES_ON = {*",.=+-*/%&|?:<(", "=>", ":="}
_CARRIES_ON = {*",.=+-*/%&|?:<>({", "=>", "else", "catch", "finally", "from"}


class Source:
    """A statement is a range of indexes into `words`."""

    def __init__(self, language: Language, text: str) -> None:
        self.language: Language = language
        self.text = text
        self.words: list[str] = []
        self.spans: list[tuple[int, int]] = []
        self.comments: list[str] = []
        self.closing: dict[int, int] = {}
        """For each opening bracket, the one that closes it."""
        self._scan()

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def whole(self) -> range:
        return range(len(self.words))

    def inside(self, opening: int) -> range:
        return range(opening + 1, self.closing.get(opening, opening))

    def outermost(self, part: range) -> Iterator[int]:
        """Its tokens, with each bracketed group as just its opening."""
        index = part.start
        while index < part.stop:
            yield index
            index = self.closing.get(index, index) + 1

    def statements(self, part: range) -> Iterator[range]:
        start = part.start
        for index in self.outermost(part):
            last = self.closing.get(index, index)
            if self.words[index] == ";" or self._ends_statement(last) or last + 1 >= part.stop:
                if self.words[start] != ";":
                    yield range(start, last + 1)
                start = last + 1

    def plain(self, part: range) -> Iterator[int]:
        """Its tokens, less those that a formatter adds or removes."""
        for index in part:
            word, after = self.words[index], self.word(index + 1)
            around_parameter = (word == "(" and self._is_lone_parameter(index)) or (
                word == ")" and self._is_lone_parameter(index - 2)
            )
            if not (word == ";" or (word == "," and after in _CLOSING) or around_parameter):
                yield index

    def _is_lone_parameter(self, opening: int) -> bool:
        return self.closing.get(opening) == opening + 2 and self.word(opening + 3) == "=>"

    def _ends_statement(self, index: int) -> bool:
        word, after = self.words[index], self.word(index + 1)
        if self.language == "rust":
            return word == "}" and after not in (";", ".", "else", "=", "?", "in", "{")
        if not after or "\n" not in self.text[self.spans[index][1] : self.spans[index + 1][0]]:
            return False
        return word not in _GOES_ON and (self.language == "go" or after not in _CARRIES_ON)

    def _scan(self) -> None:
        text, position = self.text, 0
        opened: list[int] = []
        while found := _TOKEN[self.language].search(text, position):
            start, position = found.span()
            if found["comment"]:
                if self.language == "rust" and found[0].startswith("/*"):
                    position = _end_of_nested_comment(text, start)
                self.comments.append(text[start:position])
                continue
            word, index = found[0], len(self.words)
            closes = word in _CLOSING and opened
            if self.language == "js":
                word, position = self._js_token(found, self.words[opened[-1]] if opened else "")
            if closes:
                self.closing[opened.pop()] = index
            if word in _OPENING or (word[0] in "`}" and word.endswith("${")):
                opened.append(index)
            self.words.append(word)
            self.spans.append((start, position))

    def _js_token(self, found: re.Match[str], innermost: str) -> tuple[str, int]:
        """What a character starts depends on what came before. All strings get the same quotes."""
        word, longer = found[0], None
        if found["quote"]:
            return '"' + re.sub(r"""\\(["'])""", r"\1", word[1:-1]) + '"', found.end()
        if word == "`" or (word == "}" and innermost.endswith("${")):
            longer = _TEMPLATE.match(self.text, found.start())
        elif word == "/" and self.word(len(self.words) - 1) in _BEFORE_REGEX:
            longer = _REGEX.match(self.text, found.start())
        return (longer or found)[0], (longer or found).end()


def _end_of_nested_comment(text: str, start: int) -> int:
    depth = 0
    for mark in _NESTED_COMMENT.finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if not depth:
            return mark.end()
    return len(text)
