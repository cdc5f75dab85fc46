"""An OpenDocument chart, from the table that it keeps of its data."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from xml.etree.ElementTree import Element

from surefoot.attachments.extract.office.formulas import column_of
from surefoot.attachments.extract.office.number_formats import show
from surefoot.attachments.extract.text import table

Rows = list[list[str]]

_RANGE = re.compile(r"local-table\.\$([A-Z]{1,3})\$(\d{1,7})(?::\.\$([A-Z]{1,3})\$(\d{1,7}))?")


def read(chart: Element) -> str:
    has_dates = chart.find(".//date-scale") is not None
    rows = [
        [_point(cell, is_date=has_dates and not at) for at, cell in enumerate(row)]
        for row in chart.iter("table-row")
    ]
    heading = f"[chart: {title}]" if (title := _title(chart)) else "[chart]"
    units = [f"Value axis: {each}" for each in _axis_titles(chart, "y")]
    tables = list(_scattered(chart, rows)) or [rows]
    return "\n".join([heading, *units, *(table(map(enumerate, each)) for each in tables)])


def _scattered(chart: Element, rows: Rows) -> Iterator[Rows]:
    """A table for each set of x, which comes first however the columns are stored."""
    by_x = defaultdict[tuple[str, ...], Rows](list)
    xs: list[str] = []
    for number, series in enumerate(chart.iter("series"), 1):
        name = " ".join(_cells(series, "label-cell-address", rows)) or f"Series {number}"
        values = _cells(series, "values-cell-range-address", rows)
        domains = [_cells(each, "cell-range-address", rows) for each in series.findall("domain")]
        if series.get("class", chart.get("class")) == "chart:bubble" and domains:
            columns = [[name, *domains.pop(0)], [f"{name} size", *values]]
        else:
            columns = [[name, *values]]
        xs = domains[0] if domains else xs  # a series may share those of the one before
        if not xs:
            return
        by_x[tuple(xs)] += columns
    x_name = next(_axis_titles(chart, "x"), "x")
    for shared, columns in by_x.items():
        yield list(map(list, zip_longest([x_name, *shared], *columns, fillvalue="")))


def _cells(owner: Element, address: str, rows: Rows) -> list[str]:
    if not (found := _RANGE.fullmatch(owner.get(address, ""))):
        return []
    columns = slice(column_of(found[1]), column_of(found[3] or found[1]) + 1)
    own = rows[int(found[2]) - 1 : int(found[4] or found[2])]
    return [cell for row in own for cell in row[columns] or [""]]


def _axis_titles(chart: Element, dimension: str) -> Iterator[str]:
    axes = (axis for axis in chart.iter("axis") if axis.get("dimension") == dimension)
    return filter(None, map(_title, axes))


def _title(owner: Element) -> str:
    return " ".join("".join(each.itertext()) for each in owner.iterfind("title/p"))


def _point(cell: Element, *, is_date: bool) -> str:
    if (stored := cell.get("value")) is None:
        return " ".join(text for each in cell.iterfind("p") for text in each.itertext())
    return "" if stored == "NaN" else show(float(stored), "y-m-d" if is_date else "")
