"""What an xlsx lays over its cells: comments, text boxes, check boxes and charts."""

import re
from collections.abc import Iterator
from html import unescape
from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract.office import chart, drawing_text, smart_art
from surefoot.attachments.extract.office.formulas import address
from surefoot.attachments.extract.office.package import Package, attribute, is_true
from surefoot.attachments.extract.office.runs import PLAIN
from surefoot.attachments.extract.sheets.xlsx_strings import shown, string


def read(package: Package, workbook: str, sheet: str) -> Iterator[str]:
    yield from _comments(package, workbook, sheet)
    for part in package.linked(sheet, "drawing"):
        for anchor in package.xml(part):
            yield from _drawn(package, part, anchor)
    for part in package.linked(sheet, "vmlDrawing"):
        yield from _check_boxes(package.read(part).decode(errors="replace"))


def comment(text: str, cell: str, author: str) -> str:
    """Excel starts a note with its author's name."""
    by = f"by {author}" if author.strip() else ""
    return marks.aside("comment", text.removeprefix(f"{author}:"), f"on {cell} {by}")


def _comments(package: Package, workbook: str, sheet: str) -> Iterator[str]:
    threaded = [
        each
        for part in package.linked(sheet, "threadedComment")
        for each in package.xml(part).iterfind("threadedComment")
    ]
    people = {
        person.get("id"): person.get("displayName", "")
        for part in (package.linked(workbook, "person") if threaded else ())
        for person in package.xml(part)
    }
    for each in threaded:
        author = people.get(each.get("personId"), "")
        yield comment(each.findtext("text", ""), each.get("ref", ""), author)
    # A thread is saved again as a note, for older versions of Excel.
    copied = {each.get("ref") for each in threaded}
    for root in map(package.xml, package.linked(sheet, "comments")):
        authors = {str(at): each.text or "" for at, each in enumerate(root.iterfind("authors/*"))}
        for note in root.iterfind("commentList/comment"):
            if (cell := note.get("ref", "")) not in copied:
                text = "".join(shown(string(each), PLAIN) for each in note.iterfind("text"))
                yield comment(text, cell, authors.get(note.get("authorId", ""), ""))


def _drawn(package: Package, part: str, anchor: Element) -> Iterator[str]:
    row, column = anchor.findtext("from/row", ""), anchor.findtext("from/col", "")
    where = f"at {address(int(row), int(column))}" if row.isdigit() and column.isdigit() else ""
    for shape in anchor.iter("sp"):
        # A check box's hidden twin, for newer versions of Excel.
        if shape.find(".//compatExt") is None:
            text = " ".join(
                line for body in shape.iter("txBody") for line in drawing_text.lines(body)
            )
            is_hidden = is_true(attribute(shape, "*/cNvPr", "hidden"))
            yield marks.aside("hidden" if is_hidden else "text box", text, where)
    for link in anchor.iter("relIds"):
        if data := package.target(part, link, "dm"):
            yield marks.aside("text box", smart_art.read(package.xml(data)), where)
    for link in anchor.iter("chart"):  # Its data is in the cells.
        if drawn := package.target(part, link):
            yield chart.heading(package.xml(drawn))


def _check_boxes(vml: str) -> Iterator[str]:
    """Excel's VML is often not well-formed XML."""
    for shape in re.split(r"<\w+:shape\b", vml):
        if re.search('ObjectType="(Checkbox|Radio)"', shape):
            label = re.search(r"(?s)<\w+:textbox.*</\w+:textbox>", shape)
            text = unescape(re.sub("<[^>]*>", "", label[0])) if label else ""
            at = re.search(r":Anchor>\s*(\d+),\s*\d+,\s*(\d+)", shape)
            where = f"at {address(int(at[2]), int(at[1]))}" if at else ""
            yield marks.aside("text box", f"{marks.tick('Checked>1' in shape)} {text}", where)
