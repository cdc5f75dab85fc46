from surefoot.attachments.extract import office
from surefoot.attachments.extract.slides import deck


def read(content: bytes, kind: office.Kind) -> str:
    if kind == "pptx":
        from surefoot.attachments.extract.slides import pptx as reader
    elif kind == "odp":
        from surefoot.attachments.extract.slides import odp as reader
    else:
        from surefoot.attachments.extract.slides import ppt as reader
    return deck.text(reader.read(content))
