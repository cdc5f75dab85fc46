import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.attachments import marks
from surefoot.attachments.source import Source
from surefoot.tables.summary import summarise
from surefoot.tables.table import tables_of
from surefoot.verification.evidence import Evidence
from surefoot.verification.verify import verified

DIGITS = st.text("0123456789", min_size=1, max_size=3)


@given(DIGITS, DIGITS, st.text("0123456789", max_size=3))
def test_raised_and_lowered_digits_fuse_with_no_neighbour(before, text, after):
    for shifted in (marks.raised(text, after), marks.lowered(text, before, after)):
        numbers = "".join(x if x.isdigit() else " " for x in f"{before}{shifted}{after}").split()
        assert numbers == [before, text, *[after] * bool(after)]


def test_totals_count_live_values_and_hidden_rows():
    text = """item | amount | code [hidden column]
Crates | ~~12~~ 15 | a
~~Pallets~~ | ~~900~~ | ~~b~~
Straps | 48 [=SUM(Table1[Qty])*12] | c
Lids | 120^1 | d [hidden row]"""
    [table] = tables_of(Source("a.xlsx", text))
    assert table.grid.columns == ["item", "amount", "code"]
    assert summarise(table).overall.sums == [183]


@pytest.mark.parametrize(
    ("draft", "status"),
    [("The fee is $750.", "quoted"), ("The fee is $500.", "unsupported")],
)
def test_struck_text_supports_nothing(draft, status):
    evidence = Evidence([Source("a.docx", "The fee is ~~$500~~ $750^2.")])
    assert [claim.status for claim in verified(Source("d.md", draft), evidence).figures] == [status]


@pytest.mark.parametrize(
    ("cells", "sums"),
    [
        (("12 kg", "7.5 kg", "30 kg"), [49.5]),
        (("3箱", "4箱", "9箱"), [16]),
        (("2 t", "7 kg", "3 t"), []),
    ],
)
def test_cells_that_share_a_unit_add_up(cells, sums):
    rows = (f"{item} | {cell}" for item, cell in zip(("Rye", "Oat", "Rice"), cells, strict=True))
    [table] = tables_of(Source("a.xlsx", "\n".join(["item | stock", *rows])))
    assert summarise(table).overall.sums == sums
