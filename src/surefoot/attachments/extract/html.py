"""Web pages: what a reader sees, with headings, lists and tables kept."""

import re
from collections.abc import Iterator
from textwrap import indent

from lxml.html import HtmlElement, HTMLParser, document_fromstring

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.text import table

UNSEEN = {"script", "style", "template", "noscript", "svg", "iframe", "select", "xml"}
BLOCKS = {
    *("address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "figcaption", "figure", "footer", "form", "header", "hr", "li", "main"),
    *("nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "title", "tr", "ul"),
    *("h1", "h2", "h3", "h4", "h5", "h6"),
}


def read(markup: str) -> str:
    # A browser shows what follows the end of the page, such as a mail gateway's footer.
    markup = "<html>" + re.sub(r"(?i)</(body|html)\s*>", "", markup)
    # The text is decoded already, so whatever encoding the page declares is overruled.
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = document_fromstring(markup.encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():  # nested too deep: the rest was dropped
        raise refusals.Refusal(refusals.TOO_COMPLEX)
    return re.sub(r"\n\s*\n", "\n", _element(page)).strip()


def _element(element: HtmlElement) -> str:
    if element.tag in UNSEEN or element.get("hidden") is not None:
        return ""
    match element.tag:
        case "img":
            return f"[image: {alt}]" if (alt := element.get("alt")) else ""
        case "del" | "s" | "strike":
            return f"~~{_inside(element)}~~"
        case "a" | "button" if not element.tail:  # the entries of a menu, which only CSS parts
            return f"{_inside(element)} "
        case "sup":  # else 10² would read as 102
            return f"^{_inside(element)}"
        case "pre":
            for line_break in element.iter("br"):
                line_break.text = "\n"
            text = element.text_content()
        case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
            title = " ".join(_inside(element).split())
            text = title and f"{'#' * int(element.tag[1])} {title}"
        case "ul" | "ol":
            text = "\n".join(_items(element))
        case "table" if _holds_data(element):
            caption = "".join(map(_inside, element.findall("caption")))
            text = f"{caption}\n{table(_rows(element))}"
        case tag if tag in BLOCKS:
            text = _inside(element).strip()
        case _:
            return _inside(element)
    return f"\n{text}\n"


def _inside(element: HtmlElement) -> str:
    pieces = [re.sub(r"\s+", " ", element.text or "")]
    for child in element:
        tail = re.sub(r"\s+", " ", child.tail or "")
        pieces += _element(child), tail.lstrip() if child.tag in BLOCKS else tail
    return "".join(pieces)


def _items(items: HtmlElement) -> Iterator[str]:
    yield (items.text or "").strip()
    number = _number(items, "start")
    for child in items:
        text = indent(_element(child).strip(), "  ")
        if child.tag == "li" and text:
            text = f"{f'{number}.' if items.tag == 'ol' else '-'} {text.lstrip()}"
            number += 1
        yield text
        yield (child.tail or "").strip()


def _holds_data(grid: HtmlElement) -> bool:
    """E-mails and old pages use tables for layout, and those must not flatten into one line."""
    return bool(grid.xpath("not(.//table | .//h1 | .//h2) and boolean((.//tr)[count(td|th) > 1])"))


def _rows(grid: HtmlElement) -> Iterator[list[tuple[int, str]]]:
    free_from: dict[int, int] = {}  # for each column, the first row that no merged cell covers
    for at, row in enumerate(grid.iter("tr")):
        cells, column = [], 0
        for cell in row.iter("td", "th"):
            while free_from.get(column, 0) > at:
                column += 1
            cells.append((column, _inside(cell)))
            for _ in range(min(_number(cell, "colspan"), 1000)):
                free_from[column] = at + _number(cell, "rowspan")
                column += 1
        yield cells


def _number(element: HtmlElement, attribute: str) -> int:
    value = element.get(attribute, "")
    return max(int(value), 1) if value.isdecimal() else 1
