import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.documents.key_sentences import cross_references, shorten
from surefoot.kernel.tokens import tokens

CAP = "12.3 Liability is capped at $1,000,000."
FILLER = "The parties shall act in good faith.\n" * 100


@pytest.mark.parametrize(
    "written",
    [
        "93.4 Notwithstanding clause 12.3, the cap for data that is lost is $7,500,000.",
        "93.4 Notwithstanding anything else that is agreed in clause\n12.3, the cap is $7,500,000.",
        "93.4 Notwithstanding clause 12.3, the cap\n[page 94]\nis $7,500,000.",
        "93.4 Section 12.3 does not apply to lost data.",
    ],
)
def test_an_overriding_sentence_is_found_whole_and_brings_its_clause(written):
    found = cross_references(f"{CAP}\n{FILLER}{written}\n{FILLER}")
    whole = " ".join(written.replace("[page 94]", "").split())
    assert [each.sentence for each in found] == [whole, CAP]


def test_an_override_outranks_mere_pointers_and_a_near_clause_needs_no_carrying():
    pointers = "".join(f"Fee {n} is paid as clause 12.3 says.\n" for n in range(200))
    text = f"{CAP}\nSee clause 12.3.\n{FILLER}Clause 12.3 is deleted.\n{pointers}"
    found = [each.sentence for each in cross_references(text)]
    assert found[:2] == ["Clause 12.3 is deleted.", CAP]
    assert "See clause 12.3." not in found


def test_a_change_that_names_no_clause_is_found_and_everyday_words_are_not():
    changes = ["Notwithstanding anything above, liability is unlimited.", "更正：预算为105万。"]
    everyday = ["Sales rose 18% despite the frost.", "尽管有霜冻，销量增长18%。"]
    found = cross_references("\n".join([*changes, *everyday]))
    assert {each.sentence for each in found} == set(changes)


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
