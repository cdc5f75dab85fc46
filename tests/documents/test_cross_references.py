import pytest

from surefoot.documents.cross_references import cross_references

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


def test_a_chinese_clause_is_found_across_a_wrapped_line_and_by_either_numeral():
    cap = "第十二条 乙方的赔偿责任以100万元为限。"
    wrapped = "第九十三条 尽管有第12条的约定，因乙方原因造成数据\n丢失的，赔偿上限为750万元。"
    found = cross_references(f"{cap}\n{FILLER}{wrapped}")
    assert found[0].sentence == wrapped.replace("\n", " ")
    assert found[1].sentence.startswith(cap)


def test_a_text_is_searched_once_however_many_agents_are_shown_it():
    assert cross_references(f"{CAP}\nClause 9 is deleted.") is cross_references(
        f"{CAP}\nClause 9 is deleted."
    )
