"""The state of a check box or a drop-down list (FFData)."""

from surefoot.attachments import marks
from surefoot.attachments.extract.word.doc.file import Cursor
from surefoot.attachments.extract.word.fields import AS_DEFAULT, chosen

HEADER_SIZE = 68
CHECK_BOX, DROP_DOWN = 1, 2


def value(data: bytes, offset: int) -> str:
    field = Cursor(data, offset + HEADER_SIZE)
    if field.number(4) != 0xFFFF_FFFF:  # a link keeps its target here too
        return ""
    flags, _ = field.number(2), field.take(4)
    kind, result = flags & 3, flags >> 2 & 0x1F
    field.ended_string()
    default = field.number(2)
    result = default if result == AS_DEFAULT else result
    if kind == CHECK_BOX:
        return marks.filled(marks.tick(bool(result)))
    if kind == DROP_DOWN:
        for _ in ("format", "help", "status", "entry macro", "exit macro"):
            field.ended_string()
        _, count, _ = field.take(2), field.count(2), field.take(2)
        return chosen([field.string() for _ in range(count)], result)
    return ""
