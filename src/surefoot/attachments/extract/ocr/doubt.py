"""When a reading is not to be trusted."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np

from surefoot.attachments import marks
from surefoot.attachments.extract.ocr.glyphs import Print, blur, grain
from surefoot.attachments.extract.ocr.lines import Line
from surefoot.attachments.extract.ocr.models import STRIP_HEIGHT, Array, Character, spelt

PART_OF_A_FIGURE = re.compile(r"\d|[$€£.,](?=\d)")
MIXED_UP_POINTS = re.compile(r"(?<![\d.,])\d{1,3}([.,])\d{3}\1\d\d(?![.,]?\d)")
"""As in 4.287.50."""
SURE, SURE_OF_A_DIGIT, SURE_OF_A_WORD = 0.9, 0.7, 0.6
MOST_UNSURE_SHARE, MOST_DOUBTFUL_WORDS = 0.05, 10
LEAST_HEIGHT = 13
"""Of a line, in the picture's pixels."""
MOST_BLUR, MOST_GRAIN = 7.0, 0.065
"""A little short of where the model starts to misread."""


def with_illegible(characters: Sequence[Character], shown: Print) -> list[Character]:
    """Adds a mark wherever there is a word's worth of ink and no character, as in Korean."""
    is_tall = shown.ink.sum(axis=0) > STRIP_HEIGHT / 6  # as no row of dots is
    reach = STRIP_HEIGHT // 2
    places = [
        -reach,
        *(int(each.at) for each in characters if each.text != " "),
        len(is_tall) + reach,
    ]
    added: list[Character] = []
    for one, other in pairwise(places):
        unread = np.flatnonzero(is_tall[one + reach : max(0, other - reach)]) + one + reach
        if len(unread) > STRIP_HEIGHT / 2:
            start, end = float(unread[0]), float(unread[-1])
            characters = [each for each in characters if not one < each.at < other]
            added += [
                Character(" ", start, 1),
                Character(marks.ILLEGIBLE, (start + end) / 2, 0),
                Character(" ", end, 1),
            ]
    return sorted([*characters, *added], key=lambda each: each.at)


def is_text(characters: Sequence[Character], lines: Sequence[Line]) -> bool:
    """In a photograph of a tree, too, the finder finds something."""
    if any(each.text.isalnum() and each.confidence > SURE for each in characters):
        return True
    return bool(characters) and any(
        line.length / 4 > line.height > LEAST_HEIGHT / 2 for line in lines
    )


def is_dirt(characters: Sequence[Character]) -> bool:
    """Of ink that the finder passed over."""
    return not (spelt(characters).isdigit() or _is_sure(characters))


def is_doubtful_word(characters: Sequence[Character]) -> bool:
    text = spelt(characters)
    if MIXED_UP_POINTS.search(text):
        return True
    if not _is_sure([characters[found.start()] for found in PART_OF_A_FIGURE.finditer(text)]):
        return True
    letters = [each.confidence for each in characters if each.text.isalnum()]
    return fmean(letters or [1]) < SURE_OF_A_WORD


def is_doubtful_text(words: Sequence[Sequence[Character]]) -> bool:
    counted = [each for word in words for each in word if _counts(each)]
    unsure = sum(len(each.text) for each in counted if each.confidence < SURE)
    doubtful = sum(map(is_doubtful_word, words))
    return unsure > MOST_UNSURE_SHARE * len(counted) or doubtful > MOST_DOUBTFUL_WORDS


def is_poor_picture(strips: Sequence[Array], height: float) -> bool:
    """The model is sure of itself as it reads a blurred $ as 5, so the picture is judged too."""
    sample = np.hstack(strips[:: len(strips) // 100 + 1])
    return height < LEAST_HEIGHT or blur(sample) > MOST_BLUR or grain(sample) > MOST_GRAIN


def _is_sure(characters: Sequence[Character]) -> bool:
    return all(each.confidence > SURE_OF_A_DIGIT for each in characters)


def _counts(character: Character) -> bool:
    """Doubt about punctuation is mostly about which comma it is, or which dash, or if it is 一."""
    return character.text == marks.ILLEGIBLE or (
        character.text.isalnum() and character.text != "一"
    )
