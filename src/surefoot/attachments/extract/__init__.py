"""A file's bytes in, the text that a model gets out.

`process` starts a `worker` for each file, and there `formats` picks the reader.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from surefoot.attachments.extract.process import Unreadable, extract

__all__ = ["Unreadable", "extract"]


def __getattr__(name: str) -> object:
    """Each worker imports this package, and asyncio would be half of a small file's cost."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.process"), name)
