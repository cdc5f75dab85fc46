"""A heading that is aligned otherwise than its cells may stand wholly beside them."""

from collections.abc import Container

from surefoot.attachments.extract.page.shapes import Line, Word
from surefoot.attachments.extract.page.wording import FIGURE, is_amount

Placed = list[tuple[Word, range]]
"""A line's phrases, each with the stacks that it reaches. A stack is phrases under one another."""


def own_gaps(lines: list[Placed], parted: Container[range]) -> set[int]:
    """The gaps between a heading and its own cells. `parted` has those that part some line."""
    start = _body_start(lines)
    headed = {at for line in lines[:start] for _, span in line if len(span) == 1 for at in span}
    body: dict[int, Line] = {}
    for line in lines[start:]:
        for phrase, span in line:
            if len(span) == 1:
                body.setdefault(span.start, []).append(phrase)
    figures = {at for at in body if any(FIGURE.fullmatch(cell.text) for cell in body[at])}
    usual = sum(_lean(body[at]) for at in figures if at)
    # Under a heading that stands off its figures, there may be a word or two.
    free = {at for at in headed - figures if len(body.get(at, [])) <= 2}
    gaps: set[int] = set()
    # The labels choose last, as they often have no heading.
    for at in sorted(body.keys() - headed, key=lambda at: (not at, at)):
        # What is set on the left has no heading further left, and the other way round.
        is_set_left = (_lean(body[at]) or (usual if at in figures else 1)) > 0
        sides = [(at - 1, at - 1), (at + 1, at)]
        for heading, gap in sides[::-1] if is_set_left else sides:
            if heading in free and range(gap, gap + 1) not in parted:
                free.remove(heading)
                gaps.add(gap)
                break
    return gaps


def _body_start(lines: list[Placed]) -> int:
    """At the first figures, or else after the first line that has several phrases."""
    for at, line in enumerate(lines):
        if any(is_amount(phrase.text) for phrase, _ in line[1:]):
            return at
    return next((at + 1 for at, line in enumerate(lines) if len(line) > 1), 0)


def _lean(cells: Line) -> int:
    """1 if they are set on the left, -1 if on the right, and 0 if their widths do not show it."""
    lefts, rights = [cell.left for cell in cells], [cell.right for cell in cells]
    lean = (max(rights) - min(rights)) - (max(lefts) - min(lefts))
    return (lean > 0.3 * cells[0].height) - (lean < -0.3 * cells[0].height)
