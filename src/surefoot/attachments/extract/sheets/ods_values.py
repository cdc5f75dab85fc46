"""What an ods cell stores, in Excel's terms."""

import re
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element

DAY_ZERO = datetime(1899, 12, 30)
FORMULA_PIECE = re.compile(r'"[^"]*"|\[([^\]]*)\]|;|COM\.MICROSOFT\.')
SHEET_AND_DOT = re.compile(r"\$?('[^']*'|[^.:']*)\.")
DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")


def stored(cell: Element) -> float | str | bool:
    if value := cell.get("value"):
        return float(value)
    if date := cell.get("date-value"):
        return (datetime.fromisoformat(date[:19]) - DAY_ZERO) / timedelta(days=1)
    if time := DURATION.match(cell.get("time-value", "")):
        hours, minutes, seconds = (float(time[1] + part) for part in time.groups()[1:])
        return timedelta(hours=hours, minutes=minutes, seconds=seconds) / timedelta(days=1)
    if truth := cell.get("boolean-value"):
        return truth == "true"
    return "\n".join("".join(each.itertext()) for each in cell.iterfind("p"))


def format_of_zero(cell: Element) -> str:
    """The way it shows a zero, such as "0.00 kg", is as good as its number format."""
    if cell.get("value-type") in ("date", "time"):
        return "y-m-d" if "date-value" in cell.attrib else "[h]:mm:ss"
    shown = re.fullmatch(r"(\D*)0(?:[.,](0+))?( ?%)?(\D*)", cell.findtext("p", ""))
    if not shown:
        return ""
    before, zeros, percent, after = shown.groups("")
    digits = f"0.{zeros}" if zeros else "0" if percent else "General"
    return f'"{before}"{digits}{percent}"{after}"'


def formula(written: str) -> str:
    """of:=SUM([$Costs.A1:.A9];5) is SUM(Costs!A1:A9,5)."""

    def piece(found: re.Match[str]) -> str:
        if found[1]:
            return SHEET_AND_DOT.sub(lambda sheet: sheet[1] and f"{sheet[1]}!", found[1])
        return found[0] if found[0].startswith('"') else "," if found[0] == ";" else ""

    return FORMULA_PIECE.sub(piece, written.partition("=")[2])
