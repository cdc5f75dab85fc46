from surefoot.attachments.extract import office
from surefoot.attachments.extract.slides import pptx


def read(content: bytes, kind: office.Kind) -> str:
    return pptx.read(content) if kind == "pptx" else office.read(content, kind)
