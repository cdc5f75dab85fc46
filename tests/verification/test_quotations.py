import pytest

CONTRACT = {
    "contract.txt": """[page 1]
12.3 The Supplier's liability is unlimited for unlawful acts, and shall
[page 2]
otherwise not exceed £250,000.
12.4 Notice is given (a) by post or (b) by hand.
13 Disputes go to the courts.""",
    "合同.txt": "第十二条 运输费用由乙方承担。",
}


@pytest.mark.parametrize(
    "draft",
    [
        "It says “q«the supplier’s liability is unlimited»”.",
        'It says "q«and shall otherwise not exceed»".',
        "It says 'q«liability is unlimited … not exceed»'.",
        "It says “u«not exceed … liability is unlimited»”.",
        "It says “u«liability is limited»”.",
        "It says “u«shall otherwise … exceed»”.",
        "The contract says:\n\n> u«Liability is never capped.»",
        "It says “u«lawful acts, and shall»”.",
        "合同写明“q«运输费用由乙方承担»”，而非「u«运输费用由甲方承担»」。",
        "> q«Disputes go to the courts.»\n\n> Our own call-out.",
        "The so-called “hard cap” is the suppliers' and the clients' worry.",
    ],
)
def test_a_quotation_must_occur_in_a_source(check, draft):
    check(CONTRACT, draft)


@pytest.mark.parametrize(
    "draft",
    [
        "See q«clause 12.3», q«Section 13» and q«§ 12.4(b)».",
        "See u«clause 12.5», u«Article 14» and u«clause 12.4(c)».",
        "See q«clauses 12.3», q«12.4» and u«12.9».",
        "根据q«第12条»和u«第十五条»。",
        "## 4. Risks\n\nSee section 4, and u«clause 4».",
    ],
)
def test_a_cited_clause_must_exist(check, draft):
    check(CONTRACT, draft)


def test_a_quotation_is_placed_by_its_page(check):
    [quotation] = check(CONTRACT, "One. It may “q«otherwise not exceed»” a sum. Two.")
    assert quotation.source == "contract.txt, page 2"
    assert quotation.context == "It may “otherwise not exceed” a sum."
