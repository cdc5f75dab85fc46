"""OpenDocument's form controls, and the form fields that LibreOffice keeps from Word."""

from xml.etree.ElementTree import Element

from surefoot.attachments import marks
from surefoot.attachments.extract.office.parts import number
from surefoot.attachments.extract.word.fields import chosen


def control_value(control: Element) -> str:
    label = control.get("label", "")
    match control.tag:
        case "checkbox":
            is_ticked = control.get("current-state", control.get("state")) == "checked"
            return marks.filled(f"{marks.tick(is_ticked)} {label}")
        case "radio":
            return marks.filled(f"{marks.tick(_is_selected(control))} {label}")
        case "listbox":
            options = control.findall("option")
            picked = [each for each in options if each.get("current-selected") == "true"]
            picked = picked or [each for each in options if _is_selected(each)]
            return marks.filled(
                ", ".join(each.get("label", "") for each in picked) or marks.UNFILLED
            )
        case "button" | "fixed-text" | "frame" | "image" | "image-frame":
            return marks.filled(label)
        case _:
            lines = " ".join("".join(line.itertext()) for line in control.findall("p"))
            return marks.filled(
                control.get("current-value") or lines or control.get("value") or marks.UNFILLED
            )


def field_value(field: Element) -> str:
    """Of an element in a paragraph, or "" if its text says it."""
    settings = [(each.get("name"), each.get("value", "")) for each in field.findall("param")]
    kind = field.get("type", "")
    if kind.endswith("FORMCHECKBOX"):
        return marks.filled(marks.tick(("Checkbox_Checked", "true") in settings))
    if kind.endswith("FORMDROPDOWN"):
        entries = [value for name, value in settings if name == "Dropdown_ListEntry"]
        return chosen(entries, number(dict(settings).get("Dropdown_Selected")))
    if field.get("checkbox") == "true":
        return marks.filled(marks.tick(field.get("checked") == "true"))
    if field.tag == "placeholder" or field.get("showing-place-holder") == "true":
        return marks.placeholder("".join(field.itertext()))
    return ""


def _is_selected(option: Element) -> bool:
    return option.get("current-selected", option.get("selected")) == "true"
