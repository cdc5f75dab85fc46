"""anydoc, which tells what a file is, and reads binary workbooks (xlsb).

Importing it costs more than reading most files, so the usual ones are told without it.
"""

from __future__ import annotations

from io import BytesIO
from typing import TYPE_CHECKING, Literal
from zipfile import ZipFile

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.text import table

if TYPE_CHECKING:
    from anydoc import Block, Inline

Kind = Literal[
    "doc", "docx", "odt", "pdf", "ppt", "pptx", "rtf", "epub", "xlsx", "ods", "odp", "csv"
]
MAIN_PARTS: dict[str, Kind] = {
    "word/document.xml": "docx",
    "xl/workbook.xml": "xlsx",
    "ppt/presentation.xml": "pptx",
}


def kind_of(content: bytes) -> Kind | None:
    if content.startswith(b"PK"):
        main_parts = MAIN_PARTS.keys() & ZipFile(BytesIO(content)).namelist()
        if len(main_parts) == 1:
            return MAIN_PARTS[main_parts.pop()]

    import anydoc

    return anydoc.format_from_bytes(content)


def read(content: bytes, kind: Kind) -> str:
    """Its own Markdown spends tokens on emphasis and escapes, so we print its tree."""
    import anydoc

    try:
        return _blocks(anydoc.to_document(content, kind).blocks)
    except anydoc.EncryptedError as error:
        raise refusals.Refusal(refusals.ENCRYPTED) from error
    except anydoc.ResourceLimitError as error:
        raise refusals.Refusal(refusals.TOO_COMPLEX) from error


def _blocks(blocks: list[Block] | None) -> str:
    return "\n".join(text for block in blocks or () if (text := _block(block)).strip())


def _block(block: Block) -> str:
    if block.table:
        rows = block.table.grid
        return table(enumerate(_blocks(s.cell and s.cell.blocks) for s in row) for row in rows)
    text = "".join(map(_inline, block.content or ())).strip()
    return f"{'#' * block.level} {text}" if block.level else text


def _inline(inline: Inline) -> str:
    match inline.kind:
        case "link":
            return "".join(map(_inline, inline.content or ()))
        case "line_break":
            return "\n"
        case "checkbox":
            return f"{marks.tick(bool(inline.checked))} "
        case _:
            return inline.text or ""
