"""The file as a tree of groups."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

TOKEN = re.compile(
    rb"(?P<word>\\[a-zA-Z]{1,32}(?:-?\d{1,10})? ?|\\[^'\\{}])|(?P<open>\{)|(?P<close>\})"
    rb"|(?P<hex>(?:\\'[0-9a-fA-F]{2})+)|\\(?P<escaped>[\\{}])|(?P<text>[^\\{}]+)"
)


class Word(NamedTuple):
    name: str
    value: int | None


class Group(list["Word | Group | bytearray | str"]):
    """Bytes are in the encoding of their font, and strings were written as \\u."""

    @property
    def name(self) -> str:
        """The word that it opens with, after any \\*."""
        words = (item.name for item in self[:2] if isinstance(item, Word) and item.name != "*")
        return next(words, "") if self and isinstance(self[0], Word) else ""

    @property
    def is_optional(self) -> bool:
        return bool(self) and self[0] == ("*", None)

    def words(self) -> dict[str, int]:
        words = (item for item in self if isinstance(item, Word))
        return {name: 1 if value is None else value for name, value in words}

    def groups(self) -> Iterator["Group"]:
        return (item for item in self if isinstance(item, Group))

    def find(self, name: str) -> Iterator["Group"]:
        """At any depth."""
        for group in self.groups():
            yield from [group] if group.name == name else group.find(name)

    def text(self, encoding: str) -> str:
        """Its own, without that of the groups in it."""
        return "".join(
            decoded(item, encoding) for item in self if isinstance(item, bytearray | str)
        )


def parse(content: bytes) -> tuple[Group, bool]:
    """With whether all its groups were closed."""
    open_groups, group = [], (root := Group())
    stand_ins, to_skip, at = 1, 0, 0  # \u is followed by stand-ins for programs that lack it
    while token := TOKEN.search(content, at):
        at = token.end()
        match token.lastgroup:
            case "word":
                word = _word(token[0])
                if word.name == "bin":
                    at += max(word.value or 0, 0)
                elif word.name == "u":
                    group.append(chr((word.value or 0) & 0xFFFF))
                    to_skip = stand_ins
                elif word.name == "uc":
                    stand_ins = max(word.value or 0, 0)
                else:
                    group.append(word)
                    to_skip = 0
            case "open":
                open_groups.append((group, stand_ins))
                group.append(group := Group())
                to_skip = 0
            case "close":
                group, stand_ins = open_groups.pop() if open_groups else (group, stand_ins)
                to_skip = 0
            case _:
                data = _bytes(token)
                _add(group, data[to_skip:])
                to_skip = max(to_skip - len(data), 0)
    document, *rest = root
    assert isinstance(document, Group)
    return Group([*document, *rest]), not open_groups  # a stray brace must not end it early


def decoded(text: bytearray | str, encoding: str) -> str:
    return text if isinstance(text, str) else text.decode(encoding, "replace")


@cache
def _word(token: bytes) -> Word:
    if found := re.match(rb"\\([a-zA-Z]+)(-?\d+)?", token):
        return Word(found[1].decode(), int(found[2]) if found[2] else None)
    return Word("par" if token[1:] in b"\r\n" else chr(token[1]), None)


def _bytes(token: re.Match[bytes]) -> bytes:
    if token["hex"]:
        return bytes.fromhex(token["hex"].replace(b"\\'", b"").decode())
    return token["escaped"] or token["text"].translate(None, b"\r\n")


def _add(group: Group, data: bytes) -> None:
    """The two bytes of a Chinese character may be written in different ways."""
    if group and isinstance(last := group[-1], bytearray):
        last.extend(data)
    elif data:
        group.append(bytearray(data))
