"""Each reader here returns tidy text, and fills in the layout to match it line for line."""

from surefoot.attachments.extract.office import kinds
from surefoot.attachments.extract.sheets import rows
from surefoot.attachments.extract.text import tidy
from surefoot.attachments.layout import Layout


def read(content: bytes, kind: kinds.Kind, suffix: str, layout: Layout) -> str:
    if suffix == ".xlsb":
        return tidy(kinds.read(content, kind))
    if kind == "ods":
        from surefoot.attachments.extract.sheets import ods as reader
    elif content.startswith(b"PK"):
        from surefoot.attachments.extract.sheets import xlsx as reader
    else:
        from surefoot.attachments.extract.sheets import xls as reader
    return rows.workbook(reader.read(content), layout)
