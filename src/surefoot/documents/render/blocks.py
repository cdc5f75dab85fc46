"""What a document is made of, whichever format it becomes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple


class Style(NamedTuple):
    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False
    link: str = ""


class Span(NamedTuple):
    text: str  # "\n" is a line break
    style: Style = Style()


Text = tuple[Span, ...]
Row = tuple[Text, ...]
Align = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Heading:
    level: int  # from 1, with none skipped
    text: Text


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Code:
    source: str


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]  # the header first; all of one length
    aligns: tuple[Align, ...]


@dataclass(frozen=True)
class HorizontalRule:
    pass


@dataclass(frozen=True)
class List:
    start: int | None  # None: bullets
    items: tuple[tuple["Block", ...], ...]  # each opens with a Paragraph, to carry its marker


@dataclass(frozen=True)
class Quote:
    blocks: tuple["Block", ...]


Leaf = Heading | Paragraph | Code | Table | HorizontalRule
Block = Leaf | List | Quote


@dataclass(frozen=True)
class Document:
    title: Text  # empty unless one heading stands over all the rest
    blocks: tuple[Block, ...]
    name: str  # the title, or else the opening words
    language: str


@dataclass(frozen=True)
class Marker:
    """The bullet or number before a list item."""

    number: int | None
    first: bool


@dataclass(frozen=True)
class Place:
    """Where a leaf stood in the tree."""

    depth: int = 0  # the lists around it
    quoted: bool = False
    marker: Marker | None = None


Placed = tuple[Leaf, Place]
TOP = Place()


def flatten(blocks: Iterable[Block], place: Place = TOP) -> Iterator[Placed]:
    """The leaves in reading order, for formats that indent paragraphs and cannot nest them."""
    for block in blocks:
        match block:
            case Quote():
                yield from flatten(block.blocks, replace(place, quoted=True))
            case List(start, items):
                inside = replace(place, depth=place.depth + 1)
                for index, item in enumerate(items):
                    marker = Marker(None if start is None else start + index, first=index == 0)
                    yield from flatten(item[:1], replace(inside, marker=marker))
                    yield from flatten(item[1:], inside)
            case _:
                yield block, place


def plain(text: Text) -> str:
    return "".join(span.text for span in text)


def merged(spans: Iterable[Span]) -> Text:
    """The same text in the fewest spans."""
    runs = groupby((span for span in spans if span.text), key=lambda span: span.style)
    return tuple(Span("".join(span.text for span in run), style) for style, run in runs)


def spelled_out(text: Text) -> Text:
    """With no links: each address stands after its words."""
    spans: list[Span] = []
    for link, run in groupby(text, key=lambda span: span.style.link):
        words = tuple(Span(span.text, span.style._replace(link="")) for span in run)
        spans += words
        if link.removeprefix("mailto:") not in ("", plain(words)):
            spans.append(Span(f" ({link})"))
    return merged(spans)


def emboldened(text: Text) -> Text:
    return merged(Span(words, style._replace(bold=True)) for words, style in text)


def opening(leaf: Leaf) -> str:
    """The text that a leaf starts with, to name what has no heading."""
    match leaf:
        case Heading() | Paragraph():
            return plain(leaf.text)
        case Code():
            return leaf.source
        case Table():
            return " · ".join(plain(cell) for cell in leaf.rows[0] if cell)
        case HorizontalRule():
            return ""
