"""Web pages: what a reader sees, with headings, lists and tables kept."""

import re
from collections.abc import Callable, Iterator
from textwrap import indent

from lxml.html import HtmlElement, HTMLParser, document_fromstring

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.office import equations, symbols
from surefoot.attachments.extract.office.runs import PLAIN, Look, Run, joined
from surefoot.attachments.extract.text import table
from surefoot.attachments.extract.web import css, forms, lists
from surefoot.attachments.extract.web.ink import Ink

UNSEEN = {"script", "style", "template", "noscript", "iframe", "xml", "datalist", "rt", "rp"}
BLOCKS = {
    *("address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "figcaption", "figure", "footer", "form", "header", "hr", "li", "main"),
    *("nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "title", "tr", "ul"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "fieldset", "legend"),
}


def read(markup: str, linked: Callable[[str], str] = lambda _: "") -> str:
    """`linked` gives the style sheet at an address, where the file comes with it."""
    # A browser shows what follows the end of the page, such as a mail gateway's footer.
    markup = "<html>" + re.sub(r"(?i)</(body|html)\s*>", "", markup)
    # The parser would end an <s> at the first paragraph in it, as no browser does.
    markup = re.sub(r"(?i)<(/?)(?:s|strike)(?=[\s>])", r"<\1del", markup)
    # The text is decoded already, so whatever encoding the page declares is overruled.
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = document_fromstring(markup.encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():  # nested too deep: the rest was dropped
        raise refusals.Refusal(refusals.TOO_COMPLEX)
    return re.sub(r"\n\s*\n", "\n", Page(css.Styles(root, linked)).text(root, PLAIN))


class Page:
    def __init__(self, styles: css.Styles) -> None:
        self._styles = styles
        self._inks: dict[HtmlElement | None, Ink] = {None: Ink(has_ground=not styles.are_complete)}

    def text(self, parent: HtmlElement, look: Look) -> str:
        self._inside(parent, look, runs := [])
        return joined(runs).strip()

    def _inside(self, parent: HtmlElement, look: Look, runs: list[Run]) -> None:
        own = self._inked(parent, look)
        _write(self._styles.generated(parent, "before"), own, runs)
        _write(parent.text, own, runs)
        for child in parent:
            self._element(child, look, runs)
            _write(child.tail, own, runs)
        _write(self._styles.generated(parent, "after"), own, runs)

    def _inked(self, element: HtmlElement, look: Look) -> Look:
        """The look of its own text, which its children need not share."""
        return look._replace(is_hidden=True) if self._ink(element).is_faint else look

    def _ink(self, element: HtmlElement) -> Ink:
        if element not in self._inks:
            outer = self._ink(element.getparent())
            self._inks[element] = outer.inside(element, self._styles.of(element))
        return self._inks[element]

    def _element(self, element: HtmlElement, outer: Look, runs: list[Run]) -> None:
        if (tag := element.tag) in UNSEEN:
            return
        style = self._styles.of(element)
        look = css.look(style, outer, is_inline=tag not in BLOCKS)
        if tag in BLOCKS:
            runs.append((f"\n{self._block(element, style, look)}\n", PLAIN))
        elif tag in forms.CONTROLS:
            _write(forms.value(element), look.of_mark(), runs)
        elif tag in ("img", "svg"):
            words = element.get("alt") or " ".join(t.text_content() for t in element.iter("text"))
            _write(words and marks.image(words), look.of_mark(), runs)
        elif tag.rpartition(":")[2] == "math":
            _write(f" {equations.mathml(element)} ", look.of_mark(), runs)
        else:
            before, after = self._styles.blanks(element)
            is_shifted = (look.script, look.rise) != (outer.script, outer.rise)  # a mark parts it
            _write("" if is_shifted else before, outer, runs)
            self._inside(element, look, runs)
            _write(" " if tag == "a" and not element.tail else after, outer, runs)

    def _block(self, element: HtmlElement, style: css.Style, look: Look) -> str:
        match element.tag:
            case "pre":
                self._preformatted(element, look, runs := [])
                return joined(runs)
            case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
                title = " ".join(self.text(element, look).split())
                return title and f"{'#' * int(element.tag[1])} {title}"
            case "ul" | "ol":
                return "\n".join(self._items(element, style, look))
            case "table" if _holds_data(element):
                captions = (self._part(each, look) for each in element.findall("caption"))
                return "\n".join([*captions, table(self._rows(element, look))])
            case _:
                return self.text(element, look)

    def _part(self, element: HtmlElement, outer: Look) -> str:
        self._element(element, outer, runs := [])
        return joined(runs).strip()

    def _preformatted(self, parent: HtmlElement, look: Look, runs: list[Run]) -> None:
        own = self._inked(parent, look)
        runs.append(("\n" if parent.tag == "br" else parent.text or "", own))
        for child in parent:
            self._preformatted(child, css.look(self._styles.of(child), look, True), runs)
            runs.append((child.tail or "", own))

    def _items(self, items: HtmlElement, style: css.Style, look: Look) -> Iterator[str]:
        yield joined([((items.text or "").strip(), look)])
        kind = lists.kind(items, style, "decimal" if items.tag == "ol" else "disc")
        step = 1 if items.get("reversed") is None else -1
        number = _number(items, "start", 1 if step == 1 else len(items.findall("li")))
        for child in items:
            text = indent(self._part(child, look), "  ")
            if child.tag == "li" and (own := self._styles.of(child)).get("display") != "none":
                number = _number(child, "value", number)
                text = (
                    text and f"{lists.label(lists.kind(child, own, kind), number)} {text.lstrip()}"
                )
                number += step
            yield text
            yield joined([((child.tail or "").strip(), look)])

    def _rows(self, grid: HtmlElement, outer: Look) -> Iterator[list[tuple[int, str]]]:
        free_from: dict[int, int] = {}  # for each column, the first row that no merged cell covers
        for at, row in enumerate(grid.iter("tr")):
            cells, column, look = [], 0, outer
            for part in (row.getparent(), row):
                look = css.look(self._styles.of(part), look, is_inline=False)
            for cell in row.iter("td", "th"):
                while free_from.get(column, 0) > at:
                    column += 1
                cells.append((column, self._part(cell, look)))
                for _ in range(min(max(_number(cell, "colspan"), 1), 1000)):
                    free_from[column] = at + _number(cell, "rowspan")
                    column += 1
            yield cells


def _write(text: str | None, look: Look, runs: list[Run]) -> None:
    if not text:
        return
    text = re.sub(r"\s+", " ", text)
    if runs and runs[-1][0].endswith(("\n", " ")):
        text = text.lstrip()
    if text:
        runs.append((symbols.shown(text, look.font), look))


def _holds_data(grid: HtmlElement) -> bool:
    """E-mails and old pages use tables for layout, and those must not flatten into one line."""
    return bool(grid.xpath("not(.//table | .//h1 | .//h2) and boolean((.//tr)[count(td|th) > 1])"))


def _number(element: HtmlElement, attribute: str, default: int = 1) -> int:
    found = re.match(r"\s*-?\d{1,9}", element.get(attribute, ""))
    return int(found[0]) if found else default
