"""Word's fields. Most keep the text that they show, and the rest are worked out from their code."""

import re
from dataclasses import dataclass, field

from surefoot.attachments import marks
from surefoot.attachments.extract.office import symbols

PAGE_NUMBER = "#"
"""The number that is stored is right for one page only."""
TEXT_FIELD = "FORMTEXT"
WITHOUT_RESULT: dict[str | None, str] = {
    TEXT_FIELD: marks.UNFILLED,
    "FORMCHECKBOX": " [check box, state not saved] ",
    "FORMDROPDOWN": " [drop-down list, choice not saved] ",
    **dict.fromkeys(("AUTONUM", "AUTONUMLGL", "AUTONUMOUT", "LISTNUM"), "[automatic number] "),
}
AS_DEFAULT = 25
"""The result of a check box or a drop-down list that nobody has touched, in doc and rtf."""

_FRACTION = re.compile(r"(?i)\\f\s*\(([^(),;]*)[,;]([^()]*)\)")
_SHIFT = re.compile(r"(?i)\\s\s*\\(up|do)\s*-?\d*\s*\(([^()]*)\)")
_LAYOUT = re.compile(r'(?i)\\\*\s*(?:"[^"]*"|\w+)|\\(?:o|a[lcrd])\b')


@dataclass
class Field:
    code: list[str] = field(default_factory=list)
    name: str | None = None
    """None until the code has ended."""
    value: str = ""
    """What is shown in place of the stored result."""
    has_result: bool = False

    def end_code(self) -> None:
        name, _, arguments = "".join(self.code).strip().partition(" ")
        self.name = name.upper()
        self.value = self.value or _worked_out(self.name, arguments.strip())

    def last_words(self) -> str:
        return self.value or ("" if self.has_result else WITHOUT_RESULT.get(self.name, ""))


def chosen(entries: list[str], index: int) -> str:
    return marks.filled("".join(entries[index : index + 1]).strip() or marks.UNFILLED)


def _worked_out(name: str, arguments: str) -> str:
    match name:
        case "PAGE":
            return PAGE_NUMBER
        case "SYMBOL" if found := re.match(r"0[xX]([0-9a-fA-F]{1,4})|(\d{1,5})", arguments):
            code = int(found[1], 16) if found[1] else int(found[2])
            font = re.search(r'\\f\s*("[^"]*"|\S+)', arguments)
            return symbols.shown(chr(code), symbols.font(font[1]) if font else "")
        case "MACROBUTTON" | "GOTOBUTTON":
            return arguments.partition(" ")[2]
        case "EQ":
            return _equation(arguments)
        case _:
            return ""


def _equation(code: str) -> str:
    """Also how Chinese forms put a tick in a box: \\o\\ac(□,√). Other switches stay as typed."""
    code = _FRACTION.sub(r" (\1)/(\2) ", code)
    code = _SHIFT.sub(lambda found: f"{'^' if found[1].lower() == 'up' else '_'}({found[2]})", code)
    code = _LAYOUT.sub("", code).strip()
    if re.fullmatch(r"\([□☐][,;]\s*[√✓✔]\s*\)", code):
        return "☑"
    return code
