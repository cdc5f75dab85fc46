"""Lists, which nest as elements do, and the numbers of headings."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from surefoot.attachments.extract.office.lists import Counter, List
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.word.odt.styles import OUTLINE, Styles
from surefoot.attachments.extract.word.story import Paragraph


@dataclass
class Item:
    style: str
    series: Hashable
    level: int
    start: str | None = None
    needs_label: bool = True
    """Only its first paragraph has one."""


class Numbering:
    def __init__(self, styles: Styles) -> None:
        self._styles, self._counter = styles, Counter()
        self._series: dict[str | None, Hashable] = {}
        self._last_series: dict[str, Hashable] = {}

    def items(self, items: Element, outer: Item | None) -> Iterator[tuple[Element, Item]]:
        style = items.get("style-name", outer.style if outer else "")
        if items.tag == "numbered-paragraph":
            level = number(items.get("level"), 1) - 1
            yield items, Item(style, items.get("list-id"), level, items.get("start-value"))
            return
        series = outer.series if outer else self._series_of(items, style)
        level = outer.level + 1 if outer else 0
        for entry in items:
            own_style = entry.get("style-override", style)
            is_item = entry.tag == "list-item"
            yield entry, Item(own_style, series, level, entry.get("start-value"), is_item)

    def paragraph(self, element: Element, item: Item | None) -> Paragraph:
        heading = max(number(element.get("outline-level")), 1) if element.tag == "h" else 0
        if heading and item is None and self._styles.list_of(element) != "":
            is_numbered = element.get("is-list-header") != "true"
            item = Item(OUTLINE, OUTLINE, heading - 1, element.get("start-value"), is_numbered)
        if item is None or not item.needs_label:
            return Paragraph(heading=heading)
        item.needs_label = False
        levels = self._styles.levels(item.style or self._styles.list_of(element) or "")
        restarts = {item.level: number(item.start)} if item.start else {}
        label = self._counter.label(List(levels, item.series, restarts), item.level)
        return Paragraph(label, item.level, heading)

    def _series_of(self, items: Element, style: str) -> Hashable:
        if earlier := items.get("continue-list"):
            series = self._series.get(earlier, items)
        elif items.get("continue-numbering") == "true":
            series = self._last_series.get(style, items)
        else:
            series = items
        self._series[items.get("id")] = self._last_series[style] = series
        return series
