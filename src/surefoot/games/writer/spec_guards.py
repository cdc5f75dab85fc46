"""What a model may not do to a spec. It is the one that the spec is to hold to account."""

import re

from surefoot.games.spec import Control, Ending, Line, Part, Spec, Thing
from surefoot.kernel.errors import BadInput
from surefoot.text.numbers import find_numbers
from surefoot.text.search import CJK, FILLER, terms

_FILLER = f"{FILLER} you your make game player more all not if 一个 一点 一些 一下 游戏 玩家"
_PARTS = {
    "controls": "control key keyboard 操作 控制 按键 键盘",
    "win": "win goal 赢 胜 目标 通关 过关",
    "lose": "lose 输 失败",
}
"""A message may speak of a line by its part."""


def require_checkable(spec: Spec) -> None:
    for part, lines in (("things", spec.things), ("controls", spec.controls)):
        if not any(line.is_checkable for line in lines):
            raise BadInput(f"{part}: at least one must name a thing on screen.")


def require_asked_for(before: Spec, after: Spec, message: str) -> None:
    """Each line that is gone must be one of which the message speaks."""
    added = [each for each in after.lines() if each not in before.lines()]
    gone = [each for each in before.lines() if each not in after.lines()]
    for part, line in gone:
        alike = [new for _, new in added if terms(new.says) == terms(line.says)]
        if line.is_checkable and not all(new.is_checkable for new in alike):
            raise BadInput(f"“{line.says}” would no longer be checked. Leave it as it is.")
        is_renumbered = any(_renumbers(new, line, message) for its, new in added if its == part)
        if not (is_renumbered or speaks_of(message, part, line)):
            raise BadInput(f"The message does not speak of “{line.says}”. Leave it as it is.")
    if gone:
        require_checkable(after)


def speaks_of(message: str, part: Part, line: Line) -> bool:
    """By a word, a name or a number. One Chinese character says too little, unless it is a name."""
    inputs = " ".join(line.inputs).replace("Arrow", "arrow ") if isinstance(line, Control) else ""
    words = {x for x in terms(f"{line.says} {inputs}") if not re.fullmatch(f"[{CJK}]", x)}
    for name in [*line.names, *_PARTS.get(part, "").split()]:
        words.update(x for x in terms(name) if len(x) > 1 or x == name)
    shared = words.intersection(terms(message)).difference(terms(_FILLER))
    return bool(shared) or _number_of(line) in _numbers(message) - {1}


def _renumbers(new: Line, old: Line, message: str) -> bool:
    """Whether it is the same check with a number of the message's, as after "make it 20"."""
    free = {"says", "number", "count"}
    is_same = new.model_dump(exclude=free) == old.model_dump(exclude=free)
    return is_same and _number_of(new) in _numbers(message)


def _number_of(line: Line) -> int | None:
    if isinstance(line, Thing):
        return line.count
    return (line.number or None) if isinstance(line, Ending) else None


def _numbers(text: str) -> set[float]:
    """In "快一点", "a bit faster", there is none."""
    return {x.number.amount for x in find_numbers(re.sub("一[点些下]", "", text))}
