"""anydoc's tree has no place for what is deleted, hidden or raised, so each format has a reader."""

from surefoot.attachments.extract.office import kinds


def read(content: bytes, kind: kinds.Kind) -> str:
    match kind:
        case "docx" if content.startswith(b"PK"):
            from surefoot.attachments.extract.word.docx.read import read
        case "doc":
            from surefoot.attachments.extract.word.doc.read import read
        case "rtf":
            from surefoot.attachments.extract.word.rtf.read import read
        case "odt":
            from surefoot.attachments.extract.word.odt.read import read
        case "epub":
            from surefoot.attachments.extract.word.epub import read
        case _:
            return kinds.read(content, kind)  # which tells an encrypted package from damage
    return read(content)
