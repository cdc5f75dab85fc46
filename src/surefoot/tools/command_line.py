"""A guess at the simple commands in a shell's line, so that its card can ask for what they need.

A miss opens nothing: the sandbox refuses, and the model is told how to ask.
"""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_MAX_CHARS = 20_000
_SEPARATORS = "();|&\n"
_KEYWORDS = {"if", "then", "else", "elif", "do", "while", "until", "!", "{", "time", "env", "exec"}


def simple_commands(line: str, workspace: Path) -> Iterator[tuple[Path, list[str]]]:
    """The words of each from its program on, with the folder that it starts in."""
    folder, outer, words = workspace, list[Path](), list[str]()
    for token in (*_tokens(line), ";"):
        if not token or token.strip(_SEPARATORS):
            if words or not (token in _KEYWORDS or "=" in token):
                words.append(token)
            continue
        if words[:1] == ["cd"]:
            folder = real(folder, words[-1])
        elif words:
            yield folder, words
        words = []
        outer += [folder] * token.count("(")
        for _ in range(min(token.count(")"), len(outer))):
            folder = outer.pop()


def real(folder: Path, word: str) -> Path:
    return Path(os.path.realpath(folder / os.path.expanduser(word)))  # noqa: PTH111


def _tokens(line: str) -> Iterator[str]:
    text = line[:_MAX_CHARS].replace("\\\n", "").replace("\0", "")
    text = re.sub(r"(?<=\s)\d(?=[<>])", "", text)  # The 2 of `2>&1` is no argument.
    lexer = shlex.shlex(text, posix=True, punctuation_chars=f"{_SEPARATORS}<>")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    with suppress(ValueError):  # A here-document may hold a lone quote.
        yield from lexer
