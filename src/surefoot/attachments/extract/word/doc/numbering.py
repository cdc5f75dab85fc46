"""The lists (PlfLst), and the overrides (PlfLfo) through which paragraphs refer to them."""

from struct import unpack

from surefoot.attachments.extract.office import numerals
from surefoot.attachments.extract.office.lists import Level, List, pattern
from surefoot.attachments.extract.word.doc.file import Cursor, File, Table
from surefoot.attachments.extract.word.doc.properties import Sprm, Styles, parsed

HAS_ONE_LEVEL = 0x01
IS_LEGAL, LIMITS_RESTARTS = 0x04, 0x08
SETS_START, SETS_FORMAT = 0x10, 0x20


def lists(file: File, styles: Styles) -> dict[int, List]:
    """By their numbers, from 1."""
    definitions = _definitions(file, styles)
    table = Cursor(file.table(Table.LIST_OVERRIDES))
    overrides = [unpack("<I8xB3x", table.take(16)) for _ in range(table.count(4))]
    found = {}
    for number, (id, count) in enumerate(overrides, 1):
        found[number] = items = List(dict(definitions.get(id, {})), id)
        table.take(4)
        for _ in range(count):
            start, flags = table.number(4), table.number(4)
            at = flags & 0xF
            if flags & SETS_FORMAT:
                items.levels[at] = _level(table, styles)
                start = items.levels[at].start
            if flags & SETS_START and at in items.levels:
                items.levels[at] = items.levels[at]._replace(start=start)
                items.restarts[at] = start
    return found


def _definitions(file: File, styles: Styles) -> dict[int, dict[int, Level]]:
    start, size = file.place(Table.LISTS)
    table = Cursor(file.tables, start)  # the levels lie past the table's stated end
    heads = [unpack("<I22xBx", table.take(28)) for _ in range(table.count(2) if size else 0)]
    return {
        id: {at: _level(table, styles) for at in range(1 if flags & HAS_ONE_LEVEL else 9)}
        for id, flags in heads
    }


def _level(table: Cursor, styles: Styles) -> Level:
    start, code, flags, run_size, paragraph_size, limit = unpack("<iBB18xBBBx", table.take(28))
    table.take(paragraph_size)
    font = styles.font(parsed(table.take(run_size)).get(Sprm.FONT))
    return Level(
        numerals.CODES.get(code, "decimal"),
        pattern(table.string()),
        start,
        font,
        bool(flags & IS_LEGAL),
        limit if flags & LIMITS_RESTARTS else None,
    )
