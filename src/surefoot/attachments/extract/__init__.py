"""A file's bytes in, the text that a model gets out.

`process` starts a `worker` for each file, and there `formats` picks the reader.
"""

from surefoot.attachments.extract.limits import MAX_BYTES
from surefoot.attachments.extract.process import Unreadable, extract

__all__ = ["MAX_BYTES", "Unreadable", "extract"]
