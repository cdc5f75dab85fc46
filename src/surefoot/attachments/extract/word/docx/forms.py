"""Form fields and content controls, where their value is not in their text."""

from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract.office.package import attribute
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.word.docx.styles import is_on
from surefoot.attachments.extract.word.fields import chosen


def field_value(field: Element) -> str:
    if (box := field.find("ffData/checkBox")) is not None:
        checked = box.find("checked")
        return marks.filled(marks.tick(is_on(box.find("default") if checked is None else checked)))
    if (menu := field.find("ffData/ddList")) is not None:
        entries = [entry.get("val", "") for entry in menu.findall("listEntry")]
        return chosen(entries, number(attribute(menu, "result") or attribute(menu, "default")))
    return ""


def value(control: Element) -> str:
    """That of a content control, or "" if its text says it."""
    if (box := control.find("sdtPr/checkbox")) is not None:
        return marks.filled(marks.tick(is_on(box.find("checked"))))
    if is_on(control.find("sdtPr/showingPlcHdr")) and control.find(".//tbl") is None:
        lines = [*control.iterfind("sdtContent//p")] or control.findall("sdtContent")
        return marks.placeholder(
            " ".join("".join(t.text or "" for t in p.iter("t")) for p in lines)
        )
    return ""
