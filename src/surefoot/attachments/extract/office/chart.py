"""A DrawingML chart as its title and a table, from the copy of the data that it keeps."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract.office import drawing_text
from surefoot.attachments.extract.office.number_formats import plain, show
from surefoot.attachments.extract.office.package import attribute, is_set, is_true, parse
from surefoot.attachments.extract.text import table
from surefoot.attachments.layout import Rounded

NO_DATA = marks.UNREAD.format("chart data outside the file")

Points = dict[int, str]
"""By index. A blank cell has no point."""


class Column(NamedTuple):
    name: str
    points: Points


def read(chart_xml: bytes) -> str:
    space = parse(chart_xml)
    chart = Chart(space)
    tables = [*chart.tables(), *_extended_tables(space)]
    return "\n".join([heading(space), *chart.value_axes(), *(tables or [NO_DATA])])


def heading(space: Element) -> str:
    title = _title(space.find("chart/title"))
    return f"[chart: {title}]" if title else "[chart]"


class Chart:
    def __init__(self, space: Element) -> None:
        area = space.findall("chart/plotArea/*")
        self.since_1904 = is_set(space, "date1904")
        self.axes = {attribute(each, "axId"): each for each in area if each.tag.endswith("Ax")}
        self.plots = [each for each in area if each.tag.endswith("Chart")]

    def value_axes(self) -> Iterator[str]:
        """Their titles and scales, which give the values their units."""
        names: dict[Element, list[str]] = {}
        for plot in self.plots:
            names.setdefault(self._axis(plot, 1), []).extend(map(_name, plot.iterfind("ser")))
        for axis, series in names.items():
            unit = attribute(axis, "dispUnits/*")
            scale = unit and f"(drawn in units of {unit.removesuffix('s')}, given here in full)"
            if about := f"{_title(axis.find('title'))} {scale}".strip():
                whose = f" of {', '.join(series)}" if len(names) > 1 else ""
                yield f"Value axis{whose}: {about}"

    def tables(self) -> Iterator[str]:
        """Neighbouring series share a table if they have the same categories."""
        tables: list[tuple[list[Column], list[Column]]] = []
        for plot in self.plots:
            for series in sorted(plot.iterfind("ser"), key=_order):
                keys = self._categories(series, self._axis(plot, 0))
                if not tables or (keys and _data(keys) != _data(tables[-1][0])):
                    tables.append((keys, []))
                tables[-1][1].extend(self._values(series, plot))
        return (_table(keys, values) for keys, values in tables if any(_data(values)))

    def _axis(self, plot: Element, place: int) -> Element:
        ids = [each.get("val", "") for each in plot.iterfind("axId")]
        return self.axes.get(ids[place] if place < len(ids) else "", Element("none"))

    def _categories(self, series: Element, axis: Element) -> list[Column]:
        name = _title(axis.find("title"))
        for source in series.iterfind("xVal"):
            points = self._points(source, _own_format(axis), is_labelled=False)
            return [Column(name or "x", points)] if points else []
        if levels := [_texts(level) for level in series.iterfind("cat//lvl")]:
            indexes = sorted(set[int]().union(*levels))
            outer = [Column("", _carried(level, indexes)) for level in reversed(levels[1:])]
            return [*outer, Column(name, levels[0])]
        for source in series.iterfind("cat"):
            code = _own_format(axis) or _format(source) or attribute(axis, "numFmt", "formatCode")
            if axis.tag == "dateAx" and _is_general(code) and _are_days(source):
                code = "y-m-d"
            points = self._points(source, code, is_labelled=True)
            if len(set(points.values())) < len(points):  # days, on an axis that names months
                points = self._points(source, _format(source) or code, is_labelled=True)
            return [Column(name, points)] if points else []
        return []

    def _values(self, series: Element, plot: Element) -> Iterator[Column]:
        name, axis = _name(series), self._axis(plot, 1)
        labels = [*series.iterfind("dLbls"), *plot.iterfind("dLbls"), Element("dLbls")][0]
        shows_share = is_set(labels, "showPercent") and re.search("(?i)pie|doughnut", plot.tag)
        # These axes and labels show a share or a multiple of the value, and not the value itself.
        is_scaled = axis.find("dispUnits") is not None or shows_share
        label_code = _own_format(labels) if is_set(labels, "showVal") and not is_scaled else ""
        is_share = attribute(plot, "grouping") == "percentStacked"
        axis_code = "" if is_scaled or is_share else _own_format(axis)
        for source in (*series.iterfind("val"), *series.iterfind("yVal")):
            code = label_code or _format(source) or axis_code
            yield Column(name, self._points(source, code, is_labelled=bool(label_code)))
            if shows_share:
                yield Column(f"{name} share", _shares(source, _own_format(labels)))
        for source in series.iterfind("bubbleSize"):
            yield Column(f"{name} size", self._points(source, "", is_labelled=False))
        if written := _written_labels(series):
            yield Column(f"{name} label", written)

    def _points(self, source: Element, code: str, *, is_labelled: bool) -> Points:
        """A point is drawn at its full value, so only a label may round it."""
        points = _texts(source)
        if source.find("numRef") is None and source.find("numLit") is None:
            return points
        own_codes = {_index(point): point.get("formatCode") for point in source.iter("pt")}
        code = code or _format(source)
        for at, number in _numbers(source).items():
            shown = show(number, code if is_labelled else own_codes[at] or code, self.since_1904)
            if isinstance(shown, Rounded) and not is_labelled and "[=" not in shown:
                shown = _unrounded(shown)
            points[at] = shown
        return points


def _extended_tables(space: Element) -> Iterator[str]:
    """Waterfalls, funnels, treemaps and the other charts of Office 2016."""
    names = {attribute(each, "dataId"): _title(each) for each in space.iter("series")}
    for data in space.iterfind("chartData/data"):
        keys = [Column("", _texts(level)) for level in reversed(data.findall("strDim/lvl"))]
        values = [
            Column(
                names.get(data.get("id", ""), ""),
                {at: show(n, level.get("formatCode", "")) for at, n in _numbers(level).items()},
            )
            for level in data.iterfind("numDim/lvl")
        ]
        if any(_data(values)):
            yield _table(keys, values)


def _table(keys: list[Column], values: list[Column]) -> str:
    indexes = sorted(set[int]().union(*_data(keys + values)))
    columns = [*(keys or [Column("", {at: str(at + 1) for at in indexes})]), *values]
    rows: dict[int, list[tuple[int, str]]] = {at: [] for at in indexes}
    for place, column in enumerate(columns):
        for at, text in column.points.items():
            rows[at].append((place, text))
    return table([enumerate(column.name for column in columns), *rows.values()])


def _unrounded(shown: Rounded) -> str:
    """With its unit. The last digits of a ratio such as 1/3 are noise."""
    digits = plain(
        abs(round(shown.exact, 4) if abs(shown.exact) >= 1 else float(f"{shown.exact:.4g}"))
    )
    if "," in shown and "e" not in digits:
        digits = f"{float(digits):,.15g}"
    return re.sub(r"\d(?:[\d,.]*\d)?", digits, shown, count=1)


def _shares(source: Element, code: str) -> Points:
    sizes = {at: abs(number) for at, number in _numbers(source).items()}
    whole = sum(sizes.values()) or 1
    return {at: show(size / whole, code if "%" in code else "0%") for at, size in sizes.items()}


def _written_labels(series: Element) -> Points:
    """Those taken from cells, and those typed over a point's label."""
    from_cells = {
        at: t for each in series.iter("datalabelsRange") for at, t in _texts(each).items()
    }
    return from_cells | {
        int(attribute(label, "idx", default="0")): text
        for label in series.iterfind("dLbls/dLbl")
        if label.find(".//fld") is None and (text := _title(label))
    }


def _carried(level: Points, indexes: list[int]) -> Points:
    """An outer category has a point only where it starts."""
    last = ""
    return {at: (last := level.get(at, last)) for at in indexes}


def _texts(source: Element) -> Points:
    return {_index(point): "".join(point.itertext()).strip() for point in source.iter("pt")}


def _numbers(source: Element) -> dict[int, float]:
    texts = _texts(source).items()
    return {at: float(t) for at, t in texts if re.fullmatch(r"-?\d*\.?\d+([eE][-+]?\d+)?", t)}


def _are_days(source: Element) -> bool:
    """A date axis also serves to space out plain years."""
    return all(number > 9999 for number in _numbers(source).values())


def _title(owner: Element | None) -> str:
    """Typed in, or taken from cells."""
    if owner is None:
        return ""
    typed = (drawing_text.text(each) for each in owner.iterfind("tx/rich/p"))
    return " ".join(" ".join([*typed, *(v.text or "" for v in owner.iterfind("tx//v"))]).split())


def _name(series: Element) -> str:
    return _title(series) or f"Series {int(attribute(series, 'idx', default='0')) + 1}"


def _order(series: Element) -> int:
    return int(attribute(series, "order", default="0"))


def _index(point: Element) -> int:
    return int(point.get("idx", 0))


def _data(columns: list[Column]) -> list[Points]:
    return [column.points for column in columns]


def _format(source: Element) -> str:
    code = source.findtext(".//formatCode", "")
    return "" if _is_general(code) else code


def _own_format(owner: Element) -> str:
    """An axis's or a label's, unless it follows the data's."""
    code = attribute(owner, "numFmt", "formatCode")
    return "" if is_true(attribute(owner, "numFmt", "sourceLinked")) or _is_general(code) else code


def _is_general(code: str) -> bool:
    return code.lower() in ("", "general", "g/通用格式")
