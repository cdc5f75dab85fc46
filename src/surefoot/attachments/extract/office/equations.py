"""Equations on one line, as they would be typed: x = (-b ± √(b^2 - 4ac))/(2a)."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element


def omml(equation: Element) -> str:
    """Word's."""
    return _trimmed(_omml(equation))


def mathml(equation: Element) -> str:
    """That of web pages, e-books and OpenDocument."""
    return _trimmed(_mathml(equation))


def _omml(element: Element) -> str:
    def part(tag: str) -> str:
        return "".join(map(_omml, element.findall(tag)))

    def setting(name: str, default: str) -> str:
        found = element.find(f"{element.tag}Pr/{name}")
        return default if found is None else found.get("val", "")

    match element.tag:
        case "t":
            return element.text or ""
        case "del" | "moveFrom":
            return ""
        case "f" if setting("type", "bar") == "noBar":
            return f"{part('num')}; {part('den')}"
        case "f":
            return _fraction(part("num"), part("den"))
        case "sSub" | "sSup" | "sSubSup":
            return _scripts(part("e"), part("sub"), part("sup"))
        case "sPre":
            return _scripts(" ", part("sub"), part("sup")) + part("e")
        case "limLow":
            return _scripts(part("e"), part("lim"), "")
        case "limUpp":
            return _scripts(part("e"), "", part("lim"))
        case "nary":
            return _scripts(setting("chr", "∫"), part("sub"), part("sup")) + part("e")
        case "rad":
            return _root(part("e"), part("deg"))
        case "func":
            return f"{part('fName')} {part('e')}"
        case "acc":
            return _unit(part("e")) + setting("chr", "\u0302")
        case "bar":
            return _unit(part("e")) + "\u0305"
        case "d":
            inside = setting("sepChr", "|").join(map(_omml, element.findall("e")))
            return setting("begChr", "(") + inside.strip() + setting("endChr", ")")
        case "mr":
            return ", ".join(map(_omml, element.findall("e")))
        case "m" | "eqArr" | "oMathPara":
            return _rows(map(_omml, element))
        case _:
            return "".join(map(_omml, element))


def _mathml(element: Element) -> str:
    parts = [_mathml(child) for child in element]
    match element.tag.rpartition(":")[2], parts:
        case "annotation" | "annotation-xml" | "mphantom", _:
            return ""
        case "mspace", _:
            return " " + "".join(parts)
        case "mfrac", [above, below]:
            return _fraction(above, below)
        case "msub" | "munder", [base, below]:
            return _scripts(base, below, "")
        case "msup" | "mover", [base, above]:
            return _scripts(base, "", above)
        case "msubsup" | "munderover", [base, below, above]:
            return _scripts(base, below, above)
        case "mmultiscripts", _:
            return " ".join(parts)
        case "msqrt", _:
            return _root("".join(parts), "")
        case "mroot", [base, degree]:
            return _root(base, degree)
        case "mfenced", _:
            return element.get("open", "(") + ", ".join(parts) + element.get("close", ")")
        case "mtr", _:
            return ", ".join(parts)
        case "mtable", _:
            return _rows(parts)
        case _:
            return "".join(parts) if parts else (element.text or "").strip("\n\t")


def _fraction(above: str, below: str) -> str:
    return f" {_unit(above)}/{_unit(below)} "  # the blanks keep 1 1/2 from reading as 11/2


def _scripts(base: str, below: str, above: str) -> str:
    scripts = (sign + _unit(text) for sign, text in (("_", below), ("^", above)) if text.strip())
    is_compound = re.search(r"[-+−/^]", base) and not base.rstrip().endswith((")", "]", "|"))
    return f"{_unit(base) if is_compound else base.rstrip() or base}{''.join(scripts)} "


def _root(base: str, degree: str) -> str:
    return f"root({degree}, {base})" if degree.strip() else f"√{_unit(base)} "


def _rows(rows: Iterable[str]) -> str:
    return "; ".join(row for row in rows if row.strip())


def _unit(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|.|\([^()]*\)", text) else f"({text})"


def _trimmed(text: str) -> str:
    """Without the operators that are not drawn, such as "invisible times"."""
    return re.sub(r" (?=[),;])", "", " ".join(re.sub("[\u2061-\u2064]", " ", text).split()))
