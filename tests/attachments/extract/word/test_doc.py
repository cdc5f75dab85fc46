"""Files are built from [MS-DOC]'s own numbers, which the reader's names must agree with."""

from itertools import accumulate
from struct import pack, pack_into

import pytest

from surefoot.attachments.extract import refusals

TEXT_AT = 2048
DELETED, STRUCK, HIDDEN, RAISED = b"\0\x08\1", b"\x37\x08\x81", b"\x3c\x08\1", b"\x48\x2a\1"
IN_TABLE, ENDS_ROW = b"\x16\x24\1", b"\x17\x24\1"
STORIES = ("footnotes", "headers", "macros", "comments", "endnotes", "boxes")


@pytest.fixture
def doc(compound):
    def doc(*body, tables=None, data=b"", flags=0, **stories):
        """A run is its text, or that with its properties, and then its paragraph's."""
        runs = [(run,) if isinstance(run, str) else run for run in body]
        runs = [(*run, b"", b"")[:3] for run in (*runs, *((text,) for text in stories.values()))]
        text = "".join(run[0] for run in runs)
        offsets = list(accumulate((len(utf16(run[0])) for run in runs), initial=TEXT_AT))
        characters = page(offsets, 1, [bytes([len(own)]) + own for _, own, _ in runs])
        paragraphs = page(offsets, 13, [bytes([len(own) // 2 + 2, 0, 0]) + own for *_, own in runs])
        length = len(utf16(text)) // 2
        pieces = plex([0, length], pack("<HIH", 0, TEXT_AT, 0))
        tables = (tables or {}) | {
            12: plex([TEXT_AT, offsets[-1]], pack("<I", 2)),
            13: plex([TEXT_AT, offsets[-1]], pack("<I", 3)),
            33: b"\2" + pack("<I", len(pieces)) + pieces,
        }
        head, stream = bytearray(1024), b""
        pack_into("<HH6xH", head, 0, 0xA5EC, 0xC1, flags)
        lengths = [len(stories.get(name, "")) for name in STORIES]
        pack_into("<7I", head, 0x4C, length - sum(lengths), *lengths)
        for index, table in tables.items():
            pack_into("<II", head, 0x9A + 8 * index, len(stream), len(table))
            stream += table
        main = bytes(head) + characters + paragraphs + utf16(text)
        return compound({"WordDocument": main, "0Table": stream, "Data": data})

    return doc


def page(offsets, entry_size, properties):
    data, at = bytearray(512), 510
    pack_into(f"<{len(offsets)}I", data, 0, *offsets)
    for index, own in enumerate(properties):
        at -= len(own) // 2 * 2 + 4
        data[at : at + len(own)] = own
        data[4 * len(offsets) + entry_size * index] = at // 2
    data[511] = len(properties)
    return bytes(data)


def plex(positions, *records):
    return pack(f"<{len(positions)}I", *positions) + b"".join(records)


def utf16(text):
    return text.encode("utf-16-le")


def string(text):
    return pack("<H", len(text)) + utf16(text)


def test_a_tracked_deletion_is_left_out_with_its_paragraph_mark(read, doc):
    content = doc("Fee 𠀀", ("500", DELETED), "750", ("\r", DELETED), " net\r")
    assert read("a.doc", content) == "Fee 𠀀750 net"


def test_struck_hidden_and_raised_text_is_marked(read, doc):
    moved_up = (pack("<Hh", 0x4845, 8),)
    runs = ("12", STRUCK), "15 ", ("cost", HIDDEN), " 10", ("6", RAISED), " 2", ("3", *moved_up)
    assert read("a.doc", doc(*runs, "\r")) == "~~12~~15 [hidden: cost] 10^6 2^3"


WHITE, NAVY = b"\x70\x68\xff\xff\xff\0", b"\x0a\0\0\0\xff\0\0\x80\0\0\0"


def test_text_that_is_white_on_no_shading_or_tiny_is_hidden(read, doc):
    automatic, in_palette = b"\x70\x68\xff\xff\xff\xff", b"\x42\x2a\x08"
    runs = ("a", WHITE), (" b ", automatic), ("c", in_palette), (" d ", b"\x43\x4a\4\0")
    content = doc(*runs, ("e", b"\x43\x4a\2\0"), "\r")
    assert read("a.doc", content) == "[hidden: a] b [hidden: c] d [hidden: e]"


@pytest.mark.parametrize(
    ("run", "paragraph"),
    [(b"\x0c\x2a\1", b""), (b"\x71\xca" + NAVY, b""), (b"", b"\x4d\xc6" + NAVY), (b"", IN_TABLE)],
)
def test_white_text_on_shading_is_shown(read, doc, run, paragraph):
    assert read("a.doc", doc(("a\r", WHITE + run, paragraph))) == "a"


@pytest.mark.parametrize(("fill", "shown"), [(0x401010, "a"), (0xFFFFFF, "[hidden: a]")])
def test_white_text_is_shown_on_a_coloured_page(read, doc, fill, shown):
    shape = pack("<HHIII", 0x12, 0xF00A, 8, 0x401, 0xE00)
    drawings = shape + pack("<HHIHI", 0x13, 0xF00B, 6, 0x181, fill)
    assert read("a.doc", doc(("a\r", WHITE), tables={50: drawings})) == shown


def test_symbols_and_hyphens_read_as_they_are_drawn(read, doc):
    records = (bytes(39) + utf16(f"{name}\0") for name in ("Symbol", "Wingdings"))
    fonts = pack("<HH", 2, 0) + b"".join(bytes([len(each)]) + each for each in records)
    micro, tick = ("(", pack("<3H", 0x6A09, 0, 0xF06D)), ("þ", pack("<2H", 0x4A4F, 1))
    content = doc("5 ", micro, "g \x1e18 pa\x1fper ", tick, "\r", tables={15: fonts})
    assert read("a.doc", content) == "5 µg -18 paper ☑"


def test_form_fields_give_their_ticks_and_choices(read, doc):
    def field(code, offset):
        return f"\x13 {code} ", ("\1", b"\x06\x08\1" + pack("<HI", 0x6A03, offset)), "\x15"

    def data(kind, result, rest):
        head = bytes(68) + pack("<IH4x", 0xFFFF_FFFF, kind | result << 2)
        return (head + bytes(4) + rest).ljust(200, b"\0")

    entries = bytes(2 + 5 * 4) + pack("<3H", 0xFFFF, 2, 0) + string("Low") + string("High")
    fields = data(1, 25, pack("<H", 1)) + data(2, 1, entries)
    runs = "Fire", *field("FORMCHECKBOX", 0), "Risk", *field("FORMDROPDOWN", 200), "\r"
    assert read("a.doc", doc(*runs, data=fields)) == "Fire [x] Risk High"


def test_notes_comments_text_boxes_headers_and_footers_are_marked(read, doc):
    tables = {
        2: plex([2, 9], b"\1\0"),
        3: plex([0, 5, 6]),
        4: plex([3, 9], bytes(30)),
        5: plex([0, 7, 8]),
        36: string("Legal"),
        11: plex([0] * 8 + [4, 4, 11, 11, 11]),
        40: plex([4, 9], pack("<I22x", 77)),
        56: plex([0, 4, 5], pack("<14xI4x", 77), bytes(22)),
    }
    content = doc(
        "12\2\5\x08\r",
        footnotes="\2Net\r\r",
        headers="Top\rBottom\r",
        comments="\5Wrong\r\r",
        boxes="Box\r\r",
        tables=tables,
    )
    assert read("a.doc", content).splitlines() == [
        "[header: Top]",
        "12[^1] [comment by Legal: Wrong]",
        "[text box: Box]",
        "[^1]: Net",
        "[footer: Bottom]",
    ]


def test_clauses_are_numbered_as_displayed(read, doc):
    level = pack("<iB23x", 10, 39) + string("第\0条")
    tables = {73: pack("<HI22xBx", 1, 5, 1) + level, 74: pack("<II12x4x", 1, 5)}
    clause = ("付款\r", b"", pack("<HH", 0x460B, 1))
    assert read("a.doc", doc(clause, clause, tables=tables)) == "第十条 付款\n第十一条 付款"


def test_a_merged_cell_keeps_the_others_in_their_columns(read, doc):
    def row(texts, *edges):
        cells = pack(f"<HHB{len(edges)}h", 0xD608, 2 * len(edges) + 2, len(texts), *edges)
        end = ("\7", b"", IN_TABLE + ENDS_ROW + cells)
        return *((f"{text}\7", b"", IN_TABLE) for text in texts), end

    content = doc(*row("abc", 0, 900, 1800, 2700), *row("de", 0, 1810, 2700), "End\r")
    assert read("a.doc", content) == "a | b | c\nd | | e\nEnd"


def test_a_file_that_is_encrypted_or_holds_only_a_picture_is_refused(refusal, doc):
    assert "encrypted" in refusal("a.doc", doc("x\r", flags=0x100))
    assert refusal("a.doc", doc("\1\r")) == refusals.PICTURES_INSIDE
