"""anydoc, which tells what a file is and reads the formats that have no reader here.

Its own Markdown spends tokens on emphasis, escapes and link targets, so we print its tree.
"""

from collections.abc import Iterator
from textwrap import indent

import anydoc

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.text import table

Kind = anydoc.Format
kind_of = anydoc.format_from_bytes


def read(content: bytes, kind: anydoc.Format) -> str:
    try:
        document = anydoc.to_document(content, kind)
    except anydoc.EncryptedError as error:
        raise refusals.Refusal(refusals.ENCRYPTED) from error
    except anydoc.ResourceLimitError as error:
        raise refusals.Refusal(refusals.TOO_COMPLEX) from error
    notes = [f"[^{note.id}]: {_blocks(note.blocks)}" for note in document.notes]
    text = "\n".join([_blocks(document.blocks), *notes])
    if not text.strip() and document.assets:
        raise refusals.Refusal(refusals.SCANNED)
    return text


def _blocks(blocks: list[anydoc.Block] | None) -> str:
    return "\n".join(text for block in blocks or () if (text := _block(block)).strip())


def _block(block: anydoc.Block) -> str:
    match block:
        case anydoc.Block(kind="heading", level=int(level)):
            title = " ".join(_inlines(block.content).split())
            return title and f"{'#' * level} {title}"
        case anydoc.Block(list=anydoc.List() as items):
            return "\n".join(_items(items))
        case anydoc.Block(table=anydoc.Table(grid=grid)):
            return table(
                enumerate(_blocks(slot.cell and slot.cell.blocks) for slot in row) for row in grid
            )
        case anydoc.Block(kind="block_quote"):
            return indent(_blocks(block.blocks), "> ")
        case _:
            return block.text or _inlines(block.content).strip()


def _items(items: anydoc.List) -> Iterator[str]:
    for number, item in enumerate(items.items, items.start):
        label = item.marker_label or _label(items.marker, number)
        yield f"{label} {indent(_blocks(item.blocks), '  ').lstrip()}"


def _label(marker: str, number: int) -> str:
    """As the page shows it, because contracts refer to "item b" and "part IV"."""
    if marker == "bullet":
        return "-"
    label = str(number)
    if marker.endswith("alpha") and 1 <= number <= 26:
        label = chr(ord("a") + number - 1)
    elif marker.endswith("roman") and 1 <= number < 40:
        units = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
        label = "x" * (number // 10) + units[number % 10]
    return f"{label.upper() if marker.startswith('upper') else label}."


def _inlines(inlines: list[anydoc.Inline] | None) -> str:
    return "".join(map(_inline, inlines or ()))


def _inline(inline: anydoc.Inline) -> str:
    match inline.kind:
        case "link":
            return _inlines(inline.content)
        case "image":
            return f"[image: {' '.join(inline.alt.split())}]" if inline.alt else ""
        case "note_ref":
            return f"[^{inline.note_id}]"
        case "line_break":
            return "\n"
        case "checkbox":
            return "[x] " if inline.checked else "[ ] "
        case "text" if inline.style and inline.style.strike:  # the one style that changes meaning
            return f"~~{inline.text}~~"
        case _:
            return inline.text or ""
