"""The words in brackets that tell a reader what a figure is, if the sources do not give it."""

import re

UNVERIFIED = {"en": " [unverified]", "zh": "[未核实]"}
DECLARED = ("target", "assumption", "目标", "假设")

# One word such as a unit, a closing quotation mark or emphasis may stand before the mark.
_BEFORE = r"""(?:[ -]?[^\W\d]{1,12}(?: a (?:year|month|week))?)?[\s"”’'」»*_)]{0,4}\\?[\[【]"""
_DECLARED = re.compile(rf"{_BEFORE}(?:{'|'.join(DECLARED)})\\?[\]】]", re.IGNORECASE)
_UNVERIFIED = re.compile(rf"[.,。，]?{_BEFORE}(?:unverified|未核实)\\?[\]】]", re.IGNORECASE)
MARK = re.compile(rf" ?\\?[\[【](?:unverified|未核实|{'|'.join(DECLARED)})\\?[\]】]", re.IGNORECASE)


def is_declared(text: str, end: int) -> bool:
    """Whether the figure that ends there is given as a target or an assumption."""
    return bool(_DECLARED.match(text, end))


def is_marked(text: str, end: int) -> bool:
    return bool(_UNVERIFIED.match(text, end))
