"""A page's text, in reading order."""

from collections.abc import Sequence

from surefoot.attachments.extract.page.shapes import Rule, Word


def page_text(words: Sequence[Word], rules: Sequence[Rule] = ()) -> str:
    lines: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.top + word.bottom):
        if lines and (word.top + word.bottom) / 2 < lines[-1][0].bottom:
            lines[-1].append(word)
        else:
            lines.append([word])
    return "\n".join(
        " ".join(word.text for word in sorted(line, key=lambda word: word.left)) for line in lines
    )
