"""Slides as text, whatever format they came in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import indent

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.office import pictures
from surefoot.attachments.extract.office.runs import aside
from surefoot.attachments.extract.slides import order
from surefoot.attachments.extract.slides.order import Area, Box
from surefoot.attachments.extract.text import limited

NOWHERE = Area(0, 0, 0, 0)
LEAST_PICTURE = 0.05
"""Of the slide. A smaller one with no description is taken for an ornament."""


@dataclass
class Slide:
    page: Area
    is_hidden: bool = False
    has_pictures: bool = False
    titles: list[str] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    unseen: list[Box] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    margins: list[str] = field(default_factory=list)
    """Headers and footers, which are given only on the first slide that has them."""

    def add(self, box: Box, *, is_title: bool = False, is_hidden: bool = False) -> None:
        """A box that lies off the slide is as hidden as one that is switched off."""
        area, page = box.area, self.page
        is_off = page != NOWHERE and (
            min(area.right, area.bottom) < 0 or area.left > page.right or area.top > page.bottom
        )
        if box.text == marks.IMAGE and area.extent < LEAST_PICTURE * page.extent:
            box = box._replace(text="")
        if is_hidden or is_off:
            self.unseen.append(box)
        elif is_title and box.text:
            self.titles.append(" ".join(box.text.split()))
        else:
            self.boxes.append(box)

    def add_margin(self, box: Box) -> None:
        is_high = box.area != NOWHERE and box.area.bottom < self.page.bottom / 2
        if re.search(r"\w", box.text) and not box.text.startswith("[image"):
            self.margins.append(marks.aside("header" if is_high else "footer", box.text))


def text(slides: Iterable[Slide]) -> str:
    said, has_words, has_pictures = set[str](), False, False

    def lines() -> Iterator[str]:
        nonlocal has_words, has_pictures
        for number, slide in enumerate(slides, 1):
            body = "\n".join(filter(None, _body(slide)))
            has_words = has_words or pictures.has_words(body)
            has_pictures |= slide.has_pictures
            margins = [each for each in dict.fromkeys(slide.margins) if each not in said]
            said.update(margins)
            yield from (f"[slide {number}]", marks.HIDDEN_SLIDE * slide.is_hidden, body, *margins)

    deck = "\n".join(limited(filter(None, lines())))
    if not has_words and (has_pictures or not said):
        margins = "\n".join(sorted(said))
        raise refusals.OnlyPictures(margins) if has_pictures else refusals.Refusal(refusals.EMPTY)
    return deck


def _body(slide: Slide) -> Iterator[str]:
    yield from (f"## {title}" for title in slide.titles)
    yield order.read(slide.boxes)
    yield aside("hidden", order.read(slide.unseen))
    yield from (indent(note, "> ") for note in slide.notes)
    yield from slide.comments
