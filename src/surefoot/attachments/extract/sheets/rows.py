"""A sheet's rows as text."""

from collections.abc import Iterable, Iterator

from surefoot.attachments.extract.text import limited, table, tidy
from surefoot.attachments.layout import Layout, Rounded, Sheet


def sheet(rows: Iterable[tuple[int, Iterable[tuple[int, str]]]], layout: Layout) -> str:
    """The table of these numbered rows. What it leaves out goes into the layout."""
    placed, columns = Sheet(), set[int]()

    def noted() -> Iterator[list[tuple[int, str]]]:
        for number, row in rows:
            if cells := [(at, cell) for at, cell in row if cell and not cell.isspace()]:
                placed.rows.append(number)
                columns.update(dict(cells))
                placed.exact += [(number, at, c.exact) for at, c in cells if type(c) is Rounded]
                yield cells

    if text := table(noted()):
        placed.columns = sorted(columns)
        layout.sheets.append(placed)
    return text


def sheets(tables: Iterable[tuple[str, str]]) -> str:
    """Each table that holds anything, under its name."""
    return "\n".join(limited(f"[sheet {name}]\n{text}" for name, text in tables if text))


def placed(text: str, layout: Layout) -> str:
    """Each sheet follows a line with its name. A CSV file has none."""
    text = tidy(text)
    lines = text.count("\n") + 1
    for sheet in reversed(layout.sheets):
        sheet.first_line = lines - len(sheet.rows)
        lines = sheet.first_line - 1
    # Tidying drops a row of invisible characters. No address is better than a wrong one.
    if lines != (0 if text.startswith("[sheet ") else -1):
        layout.sheets.clear()
    return text
