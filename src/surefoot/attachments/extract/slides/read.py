from surefoot.attachments.extract.office import kinds
from surefoot.attachments.extract.slides import deck


def read(content: bytes, kind: kinds.Kind) -> str:
    if kind == "pptx":
        from surefoot.attachments.extract.slides import pptx as reader
    elif kind == "odp":
        from surefoot.attachments.extract.slides import odp as reader
    else:
        from surefoot.attachments.extract.slides import ppt as reader
    return deck.text(reader.read(content))
