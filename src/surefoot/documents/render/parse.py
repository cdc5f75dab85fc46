"""Markdown to blocks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_cjk_friendly import cjk_friendly

from surefoot.documents.render.blocks import (
    Align,
    Block,
    Code,
    Document,
    Heading,
    HorizontalRule,
    List,
    Paragraph,
    Quote,
    Row,
    Span,
    Style,
    Table,
    Text,
    emboldened,
    flatten,
    merged,
    opening,
    plain,
)
from surefoot.documents.render.normalize import normalize, xml_safe
from surefoot.documents.render.pipe_tables import pipe_table
from surefoot.documents.render.text_size import excerpt
from surefoot.documents.render.theme import language_of
from surefoot.kernel.errors import ToolError

MAX_NESTING = 20
MAX_PARAGRAPH = 100_000  # markdown-it is quadratic in a paragraph's length
MAX_COLUMNS = 1_000
MAX_CELLS = 200_000

_BREAK = re.compile(r"</?br\s*/?>", re.IGNORECASE)
_SAFE_LINK = re.compile(r"(https?://|mailto:)\S{1,2000}", re.IGNORECASE)
_BARE_LINK = re.compile(r"(https?://[\w\-.~:/?#@!$&+,;=%]{0,1990}[\w/=])", re.ASCII)
_WRAPPED_PROSE = re.compile(r"(?<=[^\n]{59}[a-z,])\n(?=[a-z])")
_FIGURE = re.compile(r"(?!0\d|\+?\d{11})[-+−]?[$€£¥￥]?\d[\d,.]*%?")
_NO_FIGURE = ("", "-", "–", "—", "N/A", "n/a")


class _Reader(MarkdownIt):
    def __init__(self) -> None:
        # Past maxNesting the parser drops text silently, so our own limit must come first.
        super().__init__("commonmark", {"html": False, "maxNesting": 2 * MAX_NESTING + 4})
        self.use(cjk_friendly).enable("strikethrough")
        # Models indent prose without meaning code, and "[1]: source" would vanish as a definition.
        self.disable(["code", "reference"])
        # Inline text is parsed block by block, once its length has been checked.
        self.core.ruler.disable("inline")
        interrupts = ["paragraph", "blockquote"]
        self.block.ruler.before("lheading", "pipe_table", pipe_table, {"alt": interrupts})
        self.cells = 0

    def validateLink(self, url: str) -> bool:
        return True  # _spans decides, so that an image at any address still gives its alt text

    def blocks(self, parent: SyntaxTreeNode, depth: int = 0) -> Iterator[Block]:
        if depth > MAX_NESTING:
            raise ToolError(f"Lists and quotes nest more than {MAX_NESTING} deep. Flatten them.")
        for node in parent.children:
            match node.type:
                case "heading" | "paragraph":
                    text = self.text(node.children[0].content)
                    if not plain(text).strip():
                        continue
                    if node.type == "paragraph":
                        yield Paragraph(text)
                    elif depth:  # in a list or a quote, it is no part of the outline
                        yield Paragraph(emboldened(text))
                    else:
                        yield Heading(int(node.tag[1]), text)
                case "fence" if node.content.strip():
                    yield Code(node.content.expandtabs(4).strip("\n"))
                case "table":
                    yield self.table(node.meta["rows"], node.meta["dashes"])
                case "hr":
                    yield HorizontalRule()
                case "blockquote":
                    yield Quote(tuple(self.blocks(node, depth + 1)))
                case "bullet_list":
                    yield List(None, tuple(self.item(item, depth) for item in node.children))
                case "ordered_list":
                    for run in _counting_runs(node.children):
                        yield List(int(run[0].info), tuple(self.item(item, depth) for item in run))
                case _:
                    pass

    def item(self, node: SyntaxTreeNode, depth: int) -> tuple[Block, ...]:
        blocks = tuple(self.blocks(node, depth + 1))
        return blocks if blocks and isinstance(blocks[0], Paragraph) else (Paragraph(()), *blocks)

    def table(self, sources: list[list[str]], dashes: list[str]) -> Table:
        width = max(map(len, sources))
        self.cells += width * len(sources)
        if width > MAX_COLUMNS or self.cells > MAX_CELLS:
            raise ToolError(
                f"The tables are too large: the limits are {MAX_COLUMNS:,} columns in a table and "
                f"{MAX_CELLS:,} cells in a file. Split them into several files."
            )
        rows = tuple((*map(self.text, row), *[()] * (width - len(row))) for row in sources)
        dashes = dashes + [""] * width
        return Table(rows, tuple(_align(dashes[column], rows, column) for column in range(width)))

    def text(self, source: str) -> Text:
        if len(source) > MAX_PARAGRAPH:
            raise ToolError(
                f"The paragraph or cell that starts {source[:30]!r} is over {MAX_PARAGRAPH:,} "
                "characters long. Split it; a blank line ends a paragraph."
            )
        tokens = self.inline.parse(_WRAPPED_PROSE.sub(" ", source), self, {}, [])
        # Entities and percent escapes can spell the characters that were taken out of the source.
        return merged(Span(xml_safe(text), style) for text, style in _spans(tokens))


def parse(markdown: str) -> Document:
    reader = _Reader()
    blocks = list(reader.blocks(SyntaxTreeNode(reader.parse(normalize(markdown)))))
    openings = [opening(leaf) for leaf, _ in flatten(blocks)]
    first = next((words for words in openings if words.strip()), None)
    if first is None and not any(isinstance(block, Table) for block in blocks):
        raise ToolError("The Markdown has only markup, no text. Pass the document's whole text.")
    while isinstance(blocks[0], HorizontalRule):
        del blocks[0]
    title = _title(blocks)
    name = excerpt(plain(title), 200) if title else excerpt(first or "", 60, sentence=True)
    return Document(title, tuple(_outlined(blocks[bool(title) :])), name, language_of(markdown))


def _title(blocks: list[Block]) -> Text:
    """The opening heading, if it outranks the others or has no text of its own."""
    first, *rest = (block for block in blocks if not isinstance(block, HorizontalRule))
    if not isinstance(first, Heading):
        return ()
    peers = [block for block in rest if isinstance(block, Heading) and block.level <= first.level]
    return first.text if not peers or peers[0] is rest[0] else ()


def _outlined(blocks: list[Block]) -> Iterator[Block]:
    """Closes the gaps between heading levels."""
    above: list[int] = []
    for block in blocks:
        if isinstance(block, Heading):
            above = [level for level in above if level < block.level] + [block.level]
            block = replace(block, level=len(above))
        yield block


def _counting_runs(items: list[SyntaxTreeNode]) -> list[list[SyntaxTreeNode]]:
    """Splits a list where its numbers jump, which Markdown would hide: 2019, 2023 is not 2020."""
    runs = [[items[0]]]
    for item in items[1:]:
        if int(item.info) - int(runs[-1][-1].info) not in (0, 1):
            runs.append([])
        runs[-1].append(item)
    return runs


def _align(dashes: str, rows: tuple[Row, ...], column: int) -> Align:
    if dashes.endswith(":"):
        return "center" if dashes.startswith(":") else "right"
    cells = [cell for row in rows[1:] if (cell := plain(row[column])) not in _NO_FIGURE]
    figures = column > 0 and cells and all(_FIGURE.fullmatch(cell) for cell in cells)
    return "right" if figures and not dashes.startswith(":") else "left"


def _spans(tokens: list[Token]) -> Iterator[Span]:
    opened: Counter[str] = Counter()
    target = ""
    for token in tokens:
        opened[token.tag] += token.nesting
        link = target if _SAFE_LINK.fullmatch(target) else ""
        style = Style(opened["strong"] > 0, opened["em"] > 0, opened["s"] > 0, link=link)
        match token.type:
            case "link_open":
                target = str(token.attrs["href"])
            case "link_close":
                if target and not link and target[0] != "#" and token.markup != "autolink":
                    yield Span(f" ({unquote(target)})", style)
                target = ""
            case "softbreak" | "hardbreak":
                yield Span("\n", style)
            case "code_inline":
                yield Span(token.content, style._replace(code=True))
            case "image":
                yield Span(plain(tuple(_spans(token.children or []))), style)
            case _:
                for index, piece in enumerate(_BARE_LINK.split(_BREAK.sub("\n", token.content))):
                    yield Span(piece, style._replace(link=link or piece) if index % 2 else style)
