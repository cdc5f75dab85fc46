from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.documents.key_sentences import shorten
from surefoot.kernel.tokens import tokens

FILLER = "The parties shall act in good faith.\n" * 100


def test_a_kept_sentence_keeps_its_headings_and_its_page():
    text = f"## a.pdf\n[page 1]\n{FILLER}[page 2]\n## b.pdf\n### Fees\n{FILLER}The fee is $90."
    assert shorten(text, 18) == "[page 2]\n## b.pdf\n### Fees\nThe fee is $90."


def test_a_shortened_text_draws_on_all_of_it():
    kept = shorten("\n".join(f"Item {n} is here." for n in range(1000)), 140).splitlines()
    assert {int(line.split()[1]) // 100 for line in kept} == set(range(10))
    assert kept[-1] == "Item 999 is here."


@settings(max_examples=50)
@given(
    st.lists(st.sampled_from(["Fee $5. ", "\n", "word ", "条款。", "x" * 90])).map("".join),
    st.integers(1, 60),
)
def test_a_shortened_text_is_within_its_budget(text, budget):
    assert tokens(shorten(text, budget)) <= budget
