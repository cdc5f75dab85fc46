import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.documents.parts import Places, split
from surefoot.documents.translations import CHINESE, ENGLISH
from surefoot.kernel.tokens import tokens

PIECES = ["word ", "Stop. ", "\n", "\n\n", "\n[page 7]\n", "\n# Title\n", "条款。", "x" * 70, "🙂"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=120).map("".join), st.integers(4, 120))
def test_the_parts_are_the_whole_text_and_none_is_too_large(text, size):
    parts = [text[part] for part in split(text, size)]
    assert "".join(parts) == text
    assert all(part and tokens(part) <= size for part in parts)


@pytest.mark.parametrize("opening", ["[page 2]\n", "# Fees\n", "\nFees"])
def test_a_part_ends_before_a_page_a_heading_or_a_paragraph(opening):
    text = ("One more line.\n" * 18 + opening) * 2
    first, *_ = split(text, 100)
    assert text[first.stop :].startswith(opening.lstrip())


def test_a_place_is_named_in_pages_if_there_are_any_and_otherwise_in_lines():
    paged = Places("[page 1]\nab\n[page 2]\ncd\n[page 5]\nef", ENGLISH)
    assert paged.name(slice(0, 12), slice(12, 24)) == "pages 1–2"
    assert paged.name(slice(0, 12), slice(24, 35)) == "pages 1, 5"
    assert Places("a\nb\nc\nd", CHINESE).name(slice(2, 6)) == "第2–3行"
