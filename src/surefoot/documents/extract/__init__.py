"""A file's bytes in, the text that a model gets out.

`process` starts a `worker` for each file, and there `formats` picks the reader.
"""

from surefoot.documents.extract.limits import MAX_BYTES
from surefoot.documents.extract.process import Unreadable, extract

__all__ = ["MAX_BYTES", "Unreadable", "extract"]
