"""Markdown in, the bytes of an editable file out. Nothing here reads or fetches what it names."""

from importlib import import_module

from surefoot.kernel.errors import ToolError

__all__ = ["FORMATS", "render"]

FORMATS = (".docx", ".pptx", ".xlsx", ".html", ".md")
MAX_CHARACTERS = 1_000_000


def render(markdown: str, extension: str) -> bytes:
    """The file that `markdown` describes. A ToolError tells the model what to change."""
    suffix = extension.lower()
    if suffix not in FORMATS:
        raise ToolError(
            f"Cannot write a document with the extension {extension!r}. "
            f"End the path with one of {', '.join(FORMATS)}."
        )
    if not markdown.strip():
        raise ToolError("The Markdown is blank. Pass the document's whole text as `markdown`.")
    if len(markdown) > MAX_CHARACTERS:
        raise ToolError(
            f"The Markdown has {len(markdown):,} characters; the limit is {MAX_CHARACTERS:,}. "
            "Split it into several files."
        )
    # Joins surrogates that came as a pair, and replaces the lone ones, which UTF-8 cannot hold.
    markdown = markdown.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if suffix == ".md":
        return markdown.encode()

    # Imported late: the libraries behind these take most of a second to load.
    from surefoot.documents.render.parse import parse

    return import_module(f"{__name__}.to_{suffix[1:]}").write(parse(markdown))
