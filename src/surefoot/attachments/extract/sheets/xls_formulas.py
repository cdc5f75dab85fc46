"""An xls keeps a formula as tokens in postfix order ([MS-XLS] 2.5.198).

xlrd's own decompiler drops parentheses, so that A1/(B1*C1) would read A1/B1*C1.
"""

from struct import calcsize, error, unpack_from

from xlrd.biffh import XLRDError, error_text_from_code, unpack_unicode_update_pos
from xlrd.book import Book
from xlrd.formula import (
    func_defs,  # pyright: ignore[reportAttributeAccessIssue]
    get_externsheet_local_range,  # pyright: ignore[reportAttributeAccessIssue]
    sheetrange,  # pyright: ignore[reportAttributeAccessIssue]
)

from surefoot.attachments.extract.office.formulas import letters
from surefoot.attachments.extract.office.number_formats import plain

UNKNOWN = "?"
BINARY = dict(enumerate([*"+-*/^&<", "<=", "=", ">=", ">", "<>", *" ,:"], 0x03))
UNARY = {0x12: "+{}", 0x13: "-{}", 0x14: "{}%", 0x15: "({})"}
ADD_IN = 255


def decompile(book: Book, formula: bytes, shared_from: tuple[int, int] | None = None) -> str:
    """`formula` starts with its length. A shared one's references count from its cell."""
    try:
        (size,) = unpack_from("<H", formula)
        return Tokens(book, formula[2 : 2 + size], shared_from).text()
    except (error, LookupError, ValueError, AssertionError, XLRDError):
        return UNKNOWN


class Tokens:
    def __init__(self, book: Book, data: bytes, shared_from: tuple[int, int] | None) -> None:
        self.book, self.data, self.shared_from = book, data, shared_from
        self.at = 0
        self.stack: list[str] = []

    def text(self) -> str:
        while self.at < len(self.data):
            (token,) = self._take("B")
            # An operand has three numbers: as a reference, a value and an array.
            if (text := self._token(token if token < 0x20 else token & 0x1F | 0x20)) is not None:
                self.stack.append(text)
        [formula] = self.stack
        return formula

    def _token(self, token: int) -> str | None:
        match token:
            case _ if token in BINARY:
                return BINARY[token].join(self._pop(2))
            case _ if token in UNARY:
                return UNARY[token].format(self.stack.pop())
            case 0x16:  # PtgMissArg
                return ""
            case 0x17:  # PtgStr
                text, self.at = unpack_unicode_update_pos(self.data, self.at, lenlen=1)
                return '"{}"'.format(text.replace('"', '""'))
            case 0x19:  # PtgAttr: SUM of one argument, or else jumps and spaces
                kind, count = self._take("BH")
                self.at += 2 * count + 2 if kind == 0x04 else 0
                return f"SUM({self.stack.pop()})" if kind == 0x10 else None
            case 0x1C:  # PtgErr
                return error_text_from_code[self._take("B")[0]]
            case 0x1D:  # PtgBool
                return "TRUE" if self._take("B")[0] else "FALSE"
            case 0x1E | 0x1F:  # PtgInt, PtgNum
                return plain(*self._take("H" if token == 0x1E else "d"))
            case 0x20:  # PtgArray, whose values follow the formula
                self.at += 7
                return "{…}"
            case 0x21:  # PtgFunc
                name, count = func_defs[self._take("H")[0]][:2]
                return f"{name}({','.join(self._pop(count))})"
            case 0x22:  # PtgFuncVar
                count, function = self._take("BH")
                arguments = self._pop(count & 0x7F)
                name = arguments.pop(0) if function == ADD_IN else func_defs[function][0]
                return f"{name}({','.join(arguments)})"
            case 0x23:  # PtgName
                return self.book.name_obj_list[self._take("I")[0] - 1].name
            case 0x24 | 0x25 | 0x2C | 0x2D:  # PtgRef, PtgArea, PtgRefN, PtgAreaN
                return self._reference(is_area=token & 1, is_offset=token >= 0x2C)
            case 0x26 | 0x27 | 0x28 | 0x29:  # PtgMem…, which announce a subexpression
                self.at += 2 if token == 0x29 else 6
                return None
            case 0x2A | 0x2B | 0x3C | 0x3D:  # references to deleted cells
                self.at += (8 if token & 1 else 4) + (2 if token >= 0x3C else 0)
                return "#REF!"
            case 0x39:  # PtgNameX
                link, number = self._take("HI")
                is_add_in = get_externsheet_local_range(self.book, link)[0] == -5
                return self.book.addin_func_names[number - 1] if is_add_in else UNKNOWN
            case 0x3A | 0x3B:  # PtgRef3d, PtgArea3d
                first, last = get_externsheet_local_range(self.book, *self._take("H"))
                sheets = sheetrange(self.book, first, last + 1) if first >= 0 else UNKNOWN
                return f"{sheets}!{self._reference(is_area=token == 0x3B, is_offset=True)}"
            case _:
                raise LookupError(token)

    def _reference(self, *, is_area: int, is_offset: bool) -> str:
        numbers = self._take("4H" if is_area else "2H")
        rows, columns = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        top, left = self.shared_from if is_offset and self.shared_from else (0, 0)
        corners = [
            (
                letters((column + left) % 256) if column & 0x4000 else f"${letters(column % 256)}",
                f"{(row + top) % 65536 + 1}" if column & 0x8000 else f"${row + 1}",
            )
            for row, column in zip(rows, columns, strict=True)
        ]
        return ":".join(column if rows == (0, 65535) else column + row for column, row in corners)

    def _take(self, shape: str) -> tuple[int, ...]:
        values = unpack_from(f"<{shape}", self.data, self.at)
        self.at += calcsize(f"<{shape}")
        return values

    def _pop(self, count: int) -> list[str]:
        return [self.stack.pop() for _ in range(count)][::-1]
