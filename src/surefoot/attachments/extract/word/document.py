"""What stands around the body: headers above it, and notes and footers below."""

from typing import Literal

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.office import pictures, runs

Margin = Literal["header", "footer"]


class Document:
    def __init__(self) -> None:
        self._margins: dict[Margin, dict[str, bool]] = {"header": {}, "footer": {}}
        self._notes: list[str] = []
        self._counts = {"": 0, "e": 0}

    def margin(self, kind: Margin, text: str, is_shown: bool = True) -> None:
        """Sections repeat each other's lines, and many hold just a logo or a page number."""
        lines = self._margins[kind]
        for line in text.split("\n"):
            if any(map(str.isalnum, line.replace(marks.IMAGE, "").replace("[text box:", ""))):
                line = " ".join(line.split())
                lines[line] = is_shown or lines.get(line, False)

    def note(self, text: str, is_endnote: bool) -> str:
        """Returns the mark that refers to it."""
        series = "e" if is_endnote else ""
        self._counts[series] += 1
        mark = f"[^{series}{self._counts[series]}]"
        self._notes.append(f"{mark}: {text}")
        return mark

    def text(self, body: str) -> str:
        if "[image" in body and not pictures.has_words(body):
            raise refusals.OnlyPictures("\n".join([*self._lines("header"), *self._lines("footer")]))
        text = "\n".join([*self._lines("header"), body, *self._notes, *self._lines("footer")])
        # doc and rtf count in UTF-16, so that a rare character comes in two halves.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _lines(self, kind: Margin) -> list[str]:
        marked = ((runs.aside(kind, line), shown) for line, shown in self._margins[kind].items())
        return [line if is_shown else runs.aside("hidden", line) for line, is_shown in marked]
