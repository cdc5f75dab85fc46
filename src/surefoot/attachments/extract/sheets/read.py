"""Each reader here returns tidy text, and fills in the layout to match it line for line."""

from surefoot.attachments.extract import office
from surefoot.attachments.extract.sheets import rows, xls, xlsx
from surefoot.attachments.extract.text import tidy
from surefoot.attachments.layout import Layout


def read(content: bytes, kind: office.Kind, suffix: str, layout: Layout) -> str:
    if kind == "ods" or suffix == ".xlsb":
        return tidy(office.read(content, kind))
    reader = xlsx if content.startswith(b"PK") else xls
    return rows.placed(reader.read(content, layout), layout)
