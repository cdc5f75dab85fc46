from surefoot.attachments.extract import office


def read(content: bytes, kind: office.Kind) -> str:
    return office.read(content, kind)
