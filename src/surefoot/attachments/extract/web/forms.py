"""What the controls of a form show."""

from lxml.html import HtmlElement

from surefoot.attachments import marks

CONTROLS = {"input", "select", "textarea"}


def value(control: HtmlElement) -> str:
    if control.tag == "select":
        return marks.filled(", ".join(_chosen(control)) or marks.UNFILLED)
    text = control.text_content() if control.tag == "textarea" else control.get("value", "")
    match control.get("type", "").lower():
        case "checkbox" | "radio":
            return marks.filled(marks.tick(control.get("checked") is not None))
        case "hidden" | "password" | "image":  # tokens and secrets, which no reader sees
            return ""
        case "submit" | "reset" | "button":
            return marks.filled(text)
        case _ if text.strip():
            return marks.filled(" ".join(text.split()))
        case _:
            return marks.placeholder(control.get("placeholder", ""))


def _chosen(menu: HtmlElement) -> list[str]:
    options = list(menu.iter("option"))
    chosen = [option for option in options if option.get("selected") is not None]
    if menu.get("multiple") is None:
        is_drop_down = menu.get("size", "1") in ("0", "1")
        usable = [option for option in options if is_drop_down and option.get("disabled") is None]
        chosen = chosen[-1:] or usable[:1]
    return [" ".join((each.get("label") or each.text_content()).split()) for each in chosen]
