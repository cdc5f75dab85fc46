"""What a page's content shows, as words and rules on the page turned upright."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import pypdfium2 as pdfium

from surefoot.attachments.extract.page.shapes import Rule, Word
from surefoot.attachments.extract.pdf.annotations import Annotation
from surefoot.attachments.extract.pdf.calls import Handle
from surefoot.attachments.extract.pdf.content import Content
from surefoot.attachments.extract.pdf.covers import covers_and_texts, hide_covered
from surefoot.attachments.extract.pdf.doubles import once, told_apart
from surefoot.attachments.extract.pdf.fonts import mend
from surefoot.attachments.extract.pdf.frames import Bounds, Box, Frame
from surefoot.attachments.extract.pdf.glyphs import glyphs_of
from surefoot.attachments.extract.pdf.hidden import hidden_texts
from surefoot.attachments.extract.pdf.rules import ruling_of
from surefoot.attachments.extract.pdf.settings import Setting, settings_of
from surefoot.attachments.extract.pdf.spans import Span, spans_of
from surefoot.attachments.extract.pdf.strikes import strike
from surefoot.attachments.extract.pdf.ticks import with_ticks
from surefoot.attachments.extract.pdf.words import words_of

LONGEST_LABEL = 40
"""Characters in a line of sideways text. Labels stay in place, and longer text is read apart."""


@dataclass
class Shapes:
    frame: Frame
    is_readable: bool
    """Its fonts say what their glyphs mean."""
    characters: int
    """That are not hidden."""
    words: list[Word] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    apart: list[tuple[list[Word], list[Rule]]] = field(default_factory=list)
    """Blocks of text that run another way, each on a page turned for it."""
    slanted: list[str] = field(default_factory=list)
    hidden: list[list[Word]] = field(default_factory=list)


def shown(
    page: pdfium.PdfPage,
    content: Content,
    annotations: Sequence[Annotation] = (),
    has_layered_forms: bool = False,
) -> Shapes:
    hidden = hidden_texts(page, content, has_layered_forms)
    settings = settings_of(content, hidden)
    # PDFium sorts a line's objects by where they are displayed, so the page is turned first.
    page.set_rotation(90 * (likely_turn := _likely_turn(content, settings)))
    meetings = list(covers_and_texts(content, is_sideways=likely_turn % 2 == 1))
    with told_apart(content, settings, hidden | {text.handle for _, text in meetings}):
        glyphs = glyphs_of(page, content, settings)
    hide_covered(page, meetings, glyphs)
    is_readable = mend(glyphs, {setting.font for setting in settings.values()})
    ruling = ruling_of(content)
    spans = once(glyphs, spans_of(glyphs, by_word=bool(annotations) or any(ruling)))
    by_turn = _glyphs_by_turn(spans)
    frame = Frame(content.paper, by_turn.index(max(by_turn)))
    characters = sum(span.stop - span.first for span in spans if not span.setting.is_hidden)
    shapes = Shapes(frame, is_readable, characters)

    marked = [frame.box(area) for each in annotations if each.strikes_out for area in each.areas]
    spans, lines = strike(glyphs, spans, frame, ruling, marked)
    rules = lines + list(map(frame.box, ruling.edges))

    ways = defaultdict[tuple[int, bool, bool], list[Span]](list)
    for span in spans:
        ways[span.setting.turn, span.setting.is_slanted, span.setting.is_hidden].append(span)
    for (turn, is_slanted, is_hidden), own in ways.items():
        turned = Frame(content.paper, turn)
        if is_hidden:
            shapes.hidden.append(words_of(own, turned))
        elif is_slanted:
            texts = (word.text for span in own for word in words_of([span], turned))
            shapes.slanted += (text.replace("\r\n", "") for text in texts)
        elif turn == frame.turn:
            shapes.words += words_of(own, frame, rules)
        else:
            _add_sideways(shapes, own, turned, ruling.lines + ruling.edges)
    inked = [each.bounds for each in (*content.pictures, *(a for a in annotations if a.is_drawing))]
    shapes.words, rules = with_ticks(shapes.words, rules, ruling.figures, inked, frame)
    shapes.rules = list(map(Rule._make, rules))
    return shapes


def _likely_turn(content: Content, settings: dict[Handle, Setting]) -> int:
    lengths = [0.0] * 4
    for handle, (left, bottom, right, top), _, _ in content.texts:
        turn = settings[handle].turn
        lengths[turn] += top - bottom if turn % 2 else right - left
    return lengths.index(max(lengths))


def _glyphs_by_turn(spans: list[Span]) -> list[int]:
    """A watermark has no say in which way is up."""
    glyphs = [0] * 4
    for span in spans:
        if not (span.setting.is_hidden or span.setting.is_slanted):
            glyphs[span.setting.turn] += span.stop - span.first
    return glyphs


def _add_sideways(shapes: Shapes, spans: list[Span], turned: Frame, ruling: list[Bounds]) -> None:
    if (turned.turn - shapes.frame.turn) % 4 == 2:  # PDFium has sorted each line backward
        spans.sort(key=lambda span: (round(span.setting.baseline), span.left))
    rules = list(map(turned.box, ruling))
    lines = Counter[int]()
    for span in spans:
        lines[round(span.setting.baseline)] += len(span.text)
    if max(lines.values()) > LONGEST_LABEL:
        shapes.apart.append((words_of(spans, turned, rules), list(map(Rule._make, rules))))
        return
    for text, left, top, right, bottom in words_of(spans, turned, rules, in_phrases=True):
        # A label stands where it starts, no taller than its letters.
        start = Box(left, top, min(right, left + bottom - top), bottom)
        shapes.words.append(Word(text, *shapes.frame.box(turned.bounds(start))))
