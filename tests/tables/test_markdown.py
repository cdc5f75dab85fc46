from types import SimpleNamespace

import pytest
from markdown_it import MarkdownIt

from surefoot.attachments.source import Source
from surefoot.documents.tables import assumptions, prose_and_totals, table_warnings, totals_markdown
from surefoot.kernel.events import Attachment
from surefoot.kernel.tokens import tokens
from surefoot.tables.markdown import for_model
from surefoot.tables.summary import summarise
from surefoot.tables.table import tables_of


def sheet(name, rows):
    lines = (f"2024-{n % 12 + 1:02}-15 | {'NS'[n % 2]} | {n * 7 % 90 + 10}" for n in range(rows))
    return "\n".join([f"[sheet {name}]", "Date | Area | Net", *lines])


async def shown(text):
    async def get(blob):
        return text.encode()

    run = SimpleNamespace(blobs=SimpleNamespace(get=get))
    return await prose_and_totals(run, Attachment(text, "book.xlsx", "blob", len(text)), 2000)


def test_a_model_is_shown_totals_by_status_month_and_group(ledger):
    text = for_model([summarise(ledger)], 2000)
    assert "Totals of 5 counted rows: Qty 13; Amount (USD) 427.75; Amount (JPY) 36,000" in text
    assert "\nCancelled | 1 | 3 | 60.00 |" in text
    assert "\n2024-01 | 2 | 3 | 340.50 |" in text
    assert "\nSouth | 2 | 6 | 87.25 |" in text


@pytest.mark.parametrize("budget", [200, 900, 3000, 20_000])
def test_each_of_forty_sheets_is_named_within_any_budget(budget):
    book = Source("book.xlsx", "\n".join(sheet(f"Shop{n}x", 30) for n in range(40)))
    text = for_model([*map(summarise, tables_of(book))], budget)
    assert tokens(text) <= budget
    assert all(f"Shop{n}x" in text for n in range(40))


async def test_a_long_table_of_figures_is_cut_but_short_ones_and_comments_stay_whole():
    said = (f"{n % 5} | The parcel came late, and box {n} was crushed" for n in range(99))
    rest = "\n".join([sheet("Short", 9), "[sheet Said]", "Stars | Comment", *said])
    prose, totals = await shown(f"{sheet('Long', 500)}\n{rest}")
    assert prose == f"{sheet('Long', 5)}\n[… 500 rows in all, in the table book_long]\n{rest}"
    assert "Totals of 500 counted rows" in totals
    assert await shown("No table here.") == ("No table here.", "")


def test_a_reader_gets_the_totals_and_what_they_assume_in_either_language(ledger):
    assert "### Qty, Amount by Region\n" in totals_markdown(ledger, "en")
    assert "| 合计 | 5 | 13 | 427.75 | 36,000.00 |" in totals_markdown(ledger, "zh")
    assert "sales.csv: Totals leave out 1 row whose Status is Cancelled." in assumptions(
        ledger, "en"
    )
    assert "sales.csv：合计未计入Status为Cancelled的 1 行。" in table_warnings(ledger, "zh")


def test_a_short_clean_table_is_shown_itself_with_its_cells_as_text_and_no_warning(table):
    odd = "<b>*a*</b> [x](http://y) `z` | _u_ &amp;"
    found = table(f"Item,Cost\n{odd},90\nGas,12\nTotal,102")
    html = MarkdownIt().enable("table").render(totals_markdown(found, "en"))
    assert "<td>&lt;b&gt;*a*&lt;/b&gt; [x](http://y) `z` | _u_ &amp;amp;</td>" in html
    assert "<td>Total</td>\n<td>102</td>" in html
    assert table_warnings(found, "en") == []


def test_a_short_table_is_headed_by_its_topic_and_writes_its_amounts_like_its_total(table):
    shown = totals_markdown(table("Reason,Refund\nDamaged,1200\nLate,3400\nWrong,560"), "en")
    assert shown.startswith("### Refund by reason\n")
    assert shown.endswith(
        "| Damaged | 1,200 |\n| Late | 3,400 |\n| Wrong | 560 |\n| Total | 5,160 |"
    )


def test_mere_counts_and_columns_with_no_names_are_not_worth_a_readers_time(table):
    words = table("Name,Team\n" + "".join(f"{'xy' * n},{'AB'[n % 2]}\n" for n in range(1, 30)))
    assert totals_markdown(words, "en") == totals_markdown(table("1,20\n4,35\n7,80"), "en") == ""


def test_a_model_is_told_which_named_rows_are_highest_and_lowest():
    text = "product | revenue\nRye | 3500\nSourdough | 25200\nOat | 900\nBun | 900\nTotal | 30500"
    [table] = tables_of(Source("sales.csv", text))
    told = for_model([summarise(table)], 2000)
    assert "revenue: highest Sourdough (25,200), lowest Oat, Bun (900)." in told
