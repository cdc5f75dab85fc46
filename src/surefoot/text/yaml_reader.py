"""A file's bytes as YAML documents that remember the line of each field.

Values are built from the parser's events rather than loaded, because PyYAML's loader follows
YAML 1.1 (`no` is false), keeps the last of two equal keys, and bounds neither depth nor aliases.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from surefoot.text.decoding import decode

FieldPath = tuple[str | int, ...]

MAX_BYTES = 2**20
MAX_DEPTH = 64
# These two count an alias as everything that it stands for.
MAX_VALUES = 100_000
MAX_CHARACTERS = 4_000_000

# What a web page or a Chinese keyboard leaves in place of YAML's own signs.
_LOOKALIKES = {
    "\xa0": "a no-break space",
    "\u3000": "a full-width space",
    "：": "a full-width colon",
}
_LOOKALIKE = re.compile(rf"[ -]*+(?:[\w.-]++:?)?([{''.join(_LOOKALIKES)}])", re.ASCII)


@dataclass(frozen=True)
class YamlDocument:
    data: object
    lines: dict[FieldPath, int]

    def line(self, path: FieldPath) -> int:
        """A missing field is placed at the nearest one that would hold it."""
        return self.lines[path] if path in self.lines else self.line(path[:-1])


class YamlError(Exception):
    def __init__(self, line: int, code: str, message: str, fix: str) -> None:
        self.line, self.code, self.message, self.fix = line, code, message, fix


def read(content: bytes) -> list[YamlDocument]:
    """Leaves out empty documents. No error quotes a value, since any might be a secret."""
    if len(content) > MAX_BYTES:
        raise YamlError(1, "limit_exceeded", "The file is larger than 1 MB.", "Split it.")
    try:
        return _documents(decode(content))
    except (UnicodeError, yaml.YAMLError):
        message = "The file is not text, or holds control characters."
        raise YamlError(1, "parse_error", message, "Save it as UTF-8 text.") from None


def _documents(text: str) -> list[YamlDocument]:
    lines = dict(enumerate(text.splitlines(), 1))
    try:
        # Unlike the pure-Python parser, libyaml keeps the input out of its messages.
        documents = list(_Reader(yaml.parse(text, Loader=yaml.CSafeLoader)).documents())
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        opened = error.context_mark
        if lines.get(line, "").startswith("```"):
            message = "The YAML is inside a Markdown fence."
            raise YamlError(line, "parse_error", message, "Remove the ``` lines.") from None
        for suspect in (opened.line + 1 if opened else line - 1, line):
            _check_signs(lines.get(suspect, ""), suspect)
        context = f" ({error.context} from line {opened.line + 1})" if opened else ""
        fix = "Indent with spaces, and quote text that holds `: ` or starts with a symbol."
        message = f"Not valid YAML: {error.problem}{context}."
        raise YamlError(line, "parse_error", message, fix) from None
    for document in documents:
        if isinstance(document.data, str):  # With no real `: `, the whole is one text.
            _check_signs(document.data, document.line(()))
    return documents


@dataclass(frozen=True)
class _Node:
    line: int
    value: "bool | int | float | str | list[_Node] | dict[str, _Node] | None"


class _Reader:
    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self.events = events
        self.anchors: dict[str | None, tuple[_Node, int, int]] = {}
        self.values = self.characters = 0

    def documents(self) -> Iterator[YamlDocument]:
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                self.anchors.clear()
                root = self.node(next(self.events), depth=0)
                if root.value is not None:
                    lines: dict[FieldPath, int] = {}
                    yield YamlDocument(_plain(root, (), lines), lines)

    def node(self, event: yaml.Event, depth: int) -> _Node:
        line = _line(event)
        _check_depth(depth, line)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                fix = "Define its anchor earlier in this document, or quote text starting with `*`."
                raise YamlError(line, "parse_error", "An alias has no finished anchor.", fix)
            node, values, characters = self.anchors[event.anchor]
            self.count(values, characters, line)
            return node
        assert isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            fix = "Remove it, or quote text that starts with `!`."
            raise YamlError(line, "parse_error", "The only tag that is read is !!str.", fix)
        values, characters = self.values, self.characters
        if isinstance(event, yaml.ScalarEvent):
            self.count(1, len(event.value), line)
            node = _Node(line, event.value if event.style or event.tag else _scalar(event.value))
        elif isinstance(event, yaml.SequenceStartEvent):
            self.count(1, 0, line)
            node = _Node(line, [self.node(item, depth + 1) for item in self.entries()])
        else:
            self.count(1, 0, line)
            node = _Node(line, self.mapping(depth + 1))
        if event.anchor:
            self.anchors[event.anchor] = node, self.values - values, self.characters - characters
        return node

    def mapping(self, depth: int) -> dict[str, _Node]:
        own: dict[str, _Node] = {}
        for key in self.entries():
            line = _line(key)
            if not isinstance(key, yaml.ScalarEvent):
                fix = "Quote a value that starts with `{` or `[`."
                raise YamlError(line, "parse_error", "A key is not text.", fix)
            if not key.style:
                _check_signs(key.value[:1], line)
            if key.value in own:
                message = f"`{key.value}` is already set on line {own[key.value].line}."
                fix = "Remove one, or put `---` between two documents."
                raise YamlError(line, "duplicate_key", message, fix)
            self.count(0, len(key.value), line)
            own[key.value] = _Node(line, self.node(next(self.events), depth).value)
        if merge := own.pop("<<", None):
            for source in merge.value if isinstance(merge.value, list) else [merge]:
                if not isinstance(source.value, dict):
                    fix = "Give it an alias of one, as in `<<: *defaults`."
                    raise YamlError(merge.line, "parse_error", "`<<` merges only mappings.", fix)
                for name, node in source.value.items():
                    own.setdefault(name, node)
        return own

    def entries(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def count(self, values: int, characters: int, line: int) -> None:
        self.values += values
        self.characters += characters
        if self.values > MAX_VALUES or self.characters > MAX_CHARACTERS:
            message = (
                f"With its aliases written out, the file holds over {MAX_VALUES:,} values"
                f" or {MAX_CHARACTERS:,} characters."
            )
            raise YamlError(line, "limit_exceeded", message, "Split it, or use fewer aliases.")


def _plain(node: _Node, path: FieldPath, lines: dict[FieldPath, int]) -> object:
    _check_depth(len(path), node.line)
    lines[path] = node.line
    if isinstance(node.value, dict):
        return {key: _plain(child, (*path, key), lines) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [_plain(child, (*path, at), lines) for at, child in enumerate(node.value)]
    return node.value


def _scalar(text: str) -> bool | int | float | str | None:
    """YAML 1.2's core schema. As in serde_yaml, digits after a leading zero are text."""
    if text in ("", "~", "null", "Null", "NULL"):
        return None
    if text in ("true", "True", "TRUE", "false", "False", "FALSE"):
        return text.lower() == "true"
    if re.fullmatch(r"[-+]?0[0-9]+", text):
        return text
    if re.fullmatch(r"[-+]?([0-9]{1,38}|0x[0-9a-fA-F]{1,32}|0o[0-7]{1,42}|0b[01]{1,128})", text):
        return int(text, base=0)
    if re.fullmatch(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?", text):
        return float(text)
    if re.fullmatch(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)", text):
        return float(text.replace(".", ""))
    return text


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _check_signs(text: str, line: int) -> None:
    if match := _LOOKALIKE.match(text):
        message = f"This line has {_LOOKALIKES[match[1]]}, which YAML reads as text."
        raise YamlError(line, "parse_error", message, "Retype it as a plain one.") from None


def _check_depth(depth: int, line: int) -> None:
    if depth > MAX_DEPTH:
        message = f"Values nest more than {MAX_DEPTH} deep."
        raise YamlError(line, "limit_exceeded", message, "Flatten them.")
