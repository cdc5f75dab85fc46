"""Fonts whose characters are not what they draw: symbol fonts, and those with no Unicode map."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, count, groupby

from surefoot.attachments.extract.office import symbols
from surefoot.attachments.extract.pdf import calls, open_symbol
from surefoot.attachments.extract.pdf.calls import Handle
from surefoot.attachments.extract.pdf.glyphs import Glyphs

UNKNOWN = "\ufffd"
WORD = 5
"""Different glyphs in a row. Bullets, icons and the pieces of a large bracket are fewer."""

_NO_CHARACTER = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")
# A subset font may number its glyphs from "!" on, and call those numbers ASCII.
_FIRST_CODES = re.compile("[!\"#$%&'*+]")
_SPELLED = re.compile(
    r"[(\"'`\\]*(?:(?=[^aeiouy]*[aeiouy])[A-Z]?[a-zß-ÿ'\x0b-\x0f-]+|\$?\d[\d.,/%-]*)\W*"
)
_TEX_LIGATURES = dict(zip("\x0b\x0c\r\x0e\x0f", "ﬀﬁﬂﬃﬄ", strict=True))
# These mean the same in whatever font they are likely to be in.
_COMMON_SYMBOLS = dict(
    zip("\uf0a7\uf0b0\uf0b1\uf0b7\uf0fb\uf0fc\uf0fd\uf0fe", "▪°±•✗✓☒☑", strict=True)
)
_NOT_IN_SYMBOL = re.compile("(?![¬°±µ×÷©®·])[A-Za-z\xa1-\xfe]")
_MAC_TICKS = "®˚¸˝˛ß"
"""Boxes, ticks and a bullet of Wingdings, as a file that was made on a Mac names them."""
_OLD_STYLE = range(0xF721, 0xF77B)
"""Adobe's private codes for old-style figures and small capitals, each 0xF700 above ASCII."""


def mend(glyphs: Glyphs, fonts: Iterable[Handle]) -> bool:
    """Puts right what it can, and marks the rest as unknown. Says whether the page is readable."""
    symbolic = {font: name for font in fonts if (name := _symbol_font(font))}
    if not (symbolic or any(glyphs.is_unmapped) or _is_odd(glyphs.text)):
        return True
    mended = _mended(glyphs, symbolic)
    lost = sorted(
        at for at, new in mended.items() if _is_lost(new) and not glyphs.settings[at].is_hidden
    )
    has_lost_word = any(len(set(run) - {" "}) >= WORD for run in _runs(glyphs, lost))
    characters = list(glyphs.text)
    for at, new in mended.items():
        characters[glyphs.places[at]] = new
    glyphs.text = "".join(characters)
    return not has_lost_word and len(lost) <= len(glyphs.places) / 2


def _mended(glyphs: Glyphs, symbolic: dict[Handle, str]) -> dict[int, str]:
    """The character for each glyph that needs another."""
    drawn = [glyphs.text[place] for place in glyphs.places]
    by_font = defaultdict[Handle, list[int]](list)
    for at, setting in enumerate(glyphs.settings):
        by_font[setting.font].append(at)
    mended: dict[int, str] = {}
    for font, own in by_font.items():
        text = "".join(map(drawn.__getitem__, own))
        if symbolic.get(font) == open_symbol.NAME:
            mended |= {at: _open_symbol(glyphs, at) for at in own}
        elif font in symbolic:
            mended |= {at: _symbol(drawn[at], symbolic[font]) for at in own}
        elif _is_scrambled(text):
            mended |= dict.fromkeys(own, UNKNOWN)
        else:
            mended |= {own[odd.start()]: _private(odd[0]) for odd in _NO_CHARACTER.finditer(text)}
    unmapped = list(compress(count(), glyphs.is_unmapped))
    unmapped = [at for at in unmapped if glyphs.settings[at].font not in symbolic]
    if not _is_ascii_after_all(glyphs, unmapped):
        return mended | dict.fromkeys(unmapped, UNKNOWN)
    return mended | {
        at: _TEX_LIGATURES[drawn[at]] for at in unmapped if drawn[at] in _TEX_LIGATURES
    }


def _is_lost(character: str) -> bool:
    return bool(_NO_CHARACTER.match(character))


def _symbol_font(font: Handle) -> str:
    name = ctypes.create_string_buffer(128)
    calls.font_name(font, name, len(name))
    plain = re.sub(rb"^\w{6}\+", b"", name.value.lower())
    if plain.startswith((b"opensymbol", b"starsymbol")):
        return open_symbol.NAME
    if plain.startswith(b"standardsym"):  # Ghostscript's copy of Symbol
        return "symbol"
    found = re.match(rb"(symbol|w[a-z]+dings)(?:mt)?[- ]?(\d?)\b", plain)
    return symbols.font(b" ".join(found.groups()).decode()) if found else ""


def _symbol(character: str, font: str) -> str:
    """Symbol has digits and signs of its own, but no Latin letters."""
    if font == "wingdings" and character in _MAC_TICKS:
        character = chr(character.encode("mac-roman")[0])
    code = ord(character)
    is_code = _NOT_IN_SYMBOL.match(character) if font == "symbol" else 32 < code < 256
    if is_code or 0xF020 <= code <= 0xF0FF:
        return symbols.GLYPHS[font][(code & 0xFF) - 0x20]
    return UNKNOWN if _is_lost(character) else character


def _open_symbol(glyphs: Glyphs, at: int) -> str:
    """It has characters of its own too, but no Latin letters."""
    character, setting = glyphs.text[glyphs.places[at]], glyphs.settings[at]
    if (code := ord(character)) >> 8 not in (0, 0xF0):
        return _private(character) if _is_lost(character) else character
    # Two glyphs may share a code, so its box comes first. But ink that overhangs widens that.
    [start], [end] = glyphs.extents(setting.turn, at, at + 1)
    declared = ctypes.c_float()
    calls.glyph_width(setting.font, code, 1000, ctypes.byref(declared))
    widths = 1000 * (end - start) / setting.size, declared.value
    if font := open_symbol.stands_for(code & 0xFF, widths):
        return _symbol(symbols.coded(code & 0xFF), font)
    if character.isalpha():
        return symbols.coded(code)
    return _private(character) if _is_lost(character) else character


def _private(character: str) -> str:
    if ord(character) in _OLD_STYLE:
        return chr(ord(character) - 0xF700)
    is_symbol = "\uf020" <= character <= "\uf0ff"  # of a font unknown, so its code is shown
    return _COMMON_SYMBOLS.get(character, character if is_symbol else UNKNOWN)


def _is_odd(text: str) -> bool:
    return bool(_NO_CHARACTER.search(text)) or ("!" in text and "#" in text and "&" in text)


def _is_scrambled(drawn: str) -> bool:
    """A map may be there and be wrong, as when it gives each glyph its own number."""
    if len(set(drawn)) < 8:
        return False
    first_codes, controls = _FIRST_CODES.findall(drawn), re.findall("[\0-\x08\x10-\x1f]", drawn)
    return len(controls) > len(drawn) / 12 or (
        len(set(first_codes)) > 5 and len(first_codes) > len(drawn) / 4
    )


def _is_ascii_after_all(glyphs: Glyphs, unmapped: list[int]) -> bool:
    """Bitmap fonts often have no map and need none. Other codes do not spell such words."""
    words = " ".join(_runs(glyphs, unmapped)).split(" ")
    sound = sum(len(word) for word in words if _SPELLED.fullmatch(word))
    return len(unmapped) > 2 * WORD and sound > 0.6 * len(unmapped)


def _runs(glyphs: Glyphs, chosen: list[int]) -> Iterator[str]:
    """The text of each unbroken run of them on a line, as the font gave it."""
    for _, run in groupby(enumerate(chosen), lambda p: (p[1] - p[0], glyphs.settings[p[1]])):
        ats = [at for _, at in run]
        yield " ".join(glyphs.text[glyphs.places[ats[0]] : glyphs.places[ats[-1]] + 1].split())
