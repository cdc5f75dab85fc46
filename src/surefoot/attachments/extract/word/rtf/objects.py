"""Groups that hold something other than running text: form fields, equations and shapes."""

from xml.etree.ElementTree import Element, SubElement

from surefoot.attachments import marks
from surefoot.attachments.extract.office import equations
from surefoot.attachments.extract.word.fields import AS_DEFAULT, chosen
from surefoot.attachments.extract.word.rtf.groups import Group, Word, decoded

CHECK_BOX, DROP_DOWN = 1, 2


def form_value(field: Group, encoding: str) -> str:
    words = field.words()
    for group in field.groups():
        words |= group.words()
    if (result := words.get("ffres", AS_DEFAULT)) == AS_DEFAULT:
        result = words.get("ffdefres", 0)
    if words.get("fftype") == CHECK_BOX:
        return marks.filled(marks.tick(bool(result)))
    if words.get("fftype") == DROP_DOWN:
        return chosen([entry.text(encoding) for entry in field.find("ffl")], result)
    return ""


def equation(math: Group, encoding: str) -> str:
    """Its groups are docx's elements, with an "m" before each name."""

    def fill(element: Element, group: Group, is_setting: bool) -> None:
        for item in group:
            match item:
                case Word():
                    pass
                case Group() if item.name == "mmathPict":
                    pass
                case Group() if (name := item.name).startswith("m"):
                    fill(SubElement(element, name[1:]), item, is_setting or name.endswith("Pr"))
                case Group():
                    fill(element, item, is_setting)
                case _ if is_setting:
                    element.set("val", decoded(item, encoding).strip())
                case _:
                    SubElement(element, "t").text = decoded(item, encoding)

    fill(root := Element("oMath"), math, False)
    return equations.omml(root)


def shape_property(shape: Group, name: str, encoding: str) -> str:
    for each in shape.find("sp"):
        texts = {group.name: group for group in each.groups()}
        if texts.get("sn", Group()).text(encoding).strip() == name:
            return texts.get("sv", Group()).text(encoding)
    return ""
