"""Figures against short tables."""

import pytest

from surefoot.attachments.source import Source
from surefoot.verification.verify import verified

SALES = {
    "sales.csv": """product,units sold,price in dollars,revenue in dollars,change from last quarter
Sourdough loaf,4200,6.00,25200,up 18%
Butter croissant,6100,3.00,18300,up 9%
Rye loaf,700,5.00,3500,down 22%
Oat cookie,1300,2.00,2600,up 12%
All products,12300,,49600,up 27%
"""
}
ACCOUNTS = {
    "accounts.md": """# Income statement

(USD in thousands, except per share)

| | 2022 | 2023 | 2024 |
|---|---|---|---|
| Revenue | 9,100 | 10,400 | 12,480 |
| Cost of revenue | (5,200) | (6,240) | (7,114) |
| Research and development | 1,310 | 1,141 | 980 |
| Net profit | (43) | 612 | 1,237 |
| Operating margin | 8.0% | 20.0% | 22.5% |
| Earnings per share | (0.04) | 0.61 | 1.24 |
"""
}
REGIONS = {
    "区域.csv": """2024年销售情况（单位：万元）
区域,上年,本年
华东,8420,9860
华南,5150,5620
华北,3980,3540
"""
}


@pytest.mark.parametrize(
    "draft",
    [
        "The bakery's revenue increased by u«18%».",
        "Revenue rose q«27%» to q«$49,600».",
        "Revenue was u«$25,200».",
        "Sourdough brought in q«$25,200», up q«18%».",
        "Rye loaf revenue was u«$2,600».",
        "Croissants sold u«18,300» units.",
        "Rye loaf sales rose u«22%».",
        "Rye loaf sales fell q«22%».",
        "Sourdough made q«$25,200», and total revenue was q«$49,600».",
        "Revenue was q«$49,600», led by sourdough at q«$25,200».",
        "Sourdough sold for u«€6.00».",
        "Sourdough brought in u«$4,200».",
        "| Product | Units sold | Price per unit |\n| Oat cookie | u«2,600» | u«1.00» |",
        "| Product | Revenue |\n|---|---|\n| - | | Rye loaf | u«25,200» |",
        "Revenue Increase from Last Quarter: q«27%»",
        "Revenue Increase from Last Quarter: u«18%»",
        "Revenue growth over the previous quarter stood at q«27%».",
        "The decline in rye loaf revenue reached q«22%».",
        "The rise in rye loaf revenue reached u«22%».",
        "Growth in revenue reached u«$49,600».",
        "Revenue grew, and reached q«$49,600».",
        "Rising revenue reached q«$49,600».",
    ],
)
def test_a_figure_is_supported_only_of_the_thing_that_the_table_gives_it_for(check, draft):
    check(SALES, draft)


@pytest.mark.parametrize(
    "draft",
    [
        "Units sold: Butter croissant (q«6,100»), Sourdough loaf (u«25,200»), Rye loaf (q«700»).",
        "Revenue: Rye loaf q«3,500», Oat cookie q«2,600», sourdough u«4,200».",
        "Units sold were q«6,100» for croissants and u«25,200» for sourdough.",
        "Sourdough's revenue was q«25,200», on q«4,200» loaves.",
        "Croissants sold q«6,100» units, and sourdough brought in q«25,200».",
        "Croissants sold q«6,100» units, and sourdough q«$25,200».",
    ],
)
def test_a_list_that_names_its_column_once_means_it_for_every_item(check, draft):
    check(SALES, draft)


@pytest.mark.parametrize(
    "draft",
    [
        "Sourdough was c«51%» of revenue.",
        "Sourdough was u«37%» of revenue.",
        "Sourdough and croissants together earned c«$43,500».",
        "Sourdough earned c«$6,900» more than croissants.",
        "Sourdough earned u«$6,900» less than croissants.",
        "The average product earned c«$12,400».",
        "Revenue was about c«$50,000».",
        "Revenue was over u«$50,000».",
        "Revenue was u«$55,000».",
        "The table lists c«4» products.",
    ],
)
def test_what_analysts_work_out_is_computed(check, draft):
    check(SALES, draft)


@pytest.mark.parametrize(
    "draft",
    [
        "Revenue was q«$12.48 million» in 2024, or about c«$12.5M».",
        "Revenue was u«$12,480» in 2024.",
        "Revenue was u«$12.48 billion» in 2024.",
        "Revenue was u«$10.4 million» in 2024.",
        "Revenue was u«$10.4 million».",
        "Revenue was u«$7,114 thousand» in 2024.",
        "Revenue grew c«20%» in 2024, from q«$10.4 million» to q«$12.48 million».",
        "Revenue fell u«20%» in 2024.",
        "Revenue grew u«14.3%» in 2024.",
        "Revenue grew c«37%» between 2022 and 2024, or c«17.1%» a year.",
        "R&D fell by c«$161,000» in 2024.",
        "R&D rose to u«$980,000» in 2024.",
        "Cost of revenue rose c«14%» in 2024.",
        "The net loss was q«$43,000» in 2022.",
        "Net profit was u«$43,000» in 2022.",
        "The operating margin rose c«2.5 percentage points» in 2024.",
        "The operating margin rose u«2.5%» in 2024.",
        "The gross margin was c«43%» in 2024.",
        "Earnings per share were q«$1.24» in 2024.",
        "Revenue was q«$9.1 million» and q«$10.4 million» in 2022 and 2023, respectively.",
        "Revenue was u«$10.4 million» and u«$9.1 million» in 2022 and 2023, respectively.",
    ],
)
def test_scale_period_sign_and_direction_must_all_agree(check, draft):
    check(ACCOUNTS, draft)


@pytest.mark.parametrize(
    "draft",
    [
        "华东销售额为q«9,860万元»，同比增长c«17.1%»。",
        "华东销售额为u«9,860亿元»。",
        "华东销售额为u«5,620万元»。",
        "华东销售额为u«8,420万元»。",
        "华北下降c«440万元»。",
        "华北增长u«440万元»。",
        "三个区域合计c«1.902亿元»，其中华南占c«29.5%»。",
    ],
)
def test_chinese_is_read_with_its_own_scales_and_words(check, draft):
    check(REGIONS, draft)


def test_a_number_that_only_a_far_fetched_combination_explains_is_unsupported(check):
    assert 25200 + 6100 - 700 == 30600
    check(SALES, "Sourdough revenue was u«$30,600». Cookies earned u«$21,700».")


def test_each_cell_of_a_drafts_table_is_about_its_row_and_its_column(check):
    draft = """| # | Product | Units | Revenue | Share of revenue |
|---|---|---|---|---|
| 1 | Sourdough loaf | q«4,200» | q«$25,200» | c«50.8%» |
| 2 | Butter croissant | u«700» | q«$18,300» | u«41.2%» |
| 3 | Rye loaf | q«700» | u«$2,600» | c«7.1%» |"""
    claims = check(SALES, draft)
    assert claims[3].context == "| 2 | Butter croissant | 700 | $18,300 | 41.2% |"


def test_a_source_names_the_cell_or_the_formula_and_a_reason_what_the_source_says(check):
    stated, share, wrong = check(
        SALES, "Rye made q«$3,500». That is c«7%» of revenue.\n\nRevenue rose u«18%»."
    )
    assert stated.source == "sales.csv, cell D4"
    assert share.source == (
        "$3,500 / $49,600 = 7.06%, "
        "where $3,500 is sales.csv, cell D4; $49,600 is sales.csv, cell D6"
    )
    assert wrong.reason == (
        "The sources give 27% for “All products, change from last quarter” (sales.csv, cell E6). "
        "They have this number only for “Sourdough loaf, change from last quarter” "
        "(sales.csv, cell E2)."
    )


@pytest.mark.parametrize(
    "source",
    [
        "Ort;Umsatz (Tsd. €)\nKiel;1.234,5\nUlm;980,0\n",
        'Sales by town\n\nOrt,Umsatz (€ thousands)\nKiel,"1,234.5"\nUlm,980\n',
        "Ort\tUmsatz (€)\nKIEL\t1234500\nUlm\t980000\n",
    ],
)
def test_a_table_means_the_same_however_it_was_saved(check, source):
    check({"towns.csv": source}, "Kiel made q«€1,234,500», and Ulm u«€1,234,500».")


def test_a_table_whose_cells_are_parted_by_blanks_is_a_table(check):
    page = "In thousands\n2023 2024\nBeer sales $ 19,760 $ 18,420\nCider sales 2,100 2,450\n"
    check({"page.txt": page}, "Beer sales fell c«6.8%» to q«$18.42M». Cider sales were u«$2.1M».")


BOOK = {
    "accounts.md": """(in thousands of dollars)

| | 2023 | 2024 |
|---|---|---|
| Revenue | 4,200 | 5,040 |
| Gross profit | 1,680 | 2,268 |
| Other income | 12 | (43) |
| Net income | 610 | 915 |

# Regions

| Region | Q1 | Q2 | Q3 | Q4 |
|---|---|---|---|---|
| North | 120,000 | 128,400 | 131,500 | 150,100 |
| West | 205,000 | 211,300 | 214,900 | 229,800 |

# Key figures

| Measure | 2023 | 2024 |
|---|---|---|
| Churn | 8% | 6% |
| Employees | 140 | 161 |
"""
}
TOWNS = {"t.csv": "region,revenue\nNorth,12400\nSouth,9100\nEast,5300\n"}


@pytest.mark.parametrize(
    "draft",
    [
        "Revenue was u«€5.04M» in 2024.",
        "Revenue was u«$55 million» in 2024.",
        "Net profit was u«$2,268,000» in 2024.",
        "Net profit was q«$915,000» in 2024.",
        "The company made a net loss of u«$915,000» in 2024.",
        "Other income was u«$43,000» in 2024.",
        "We have u«161» stores.",
        "North's total was u«150,100».",
        "North's total was c«530,000».",
        "North sold u«331,000» more than West.",
        "West outsold North by c«331,000».",
        "North outsold West by u«331,000».",
    ],
)
def test_a_figure_is_not_borrowed_from_another_row_or_table(check, draft):
    check(BOOK, draft)


@pytest.mark.parametrize(
    ("sentence", "true"),
    [
        ("Revenue grew {}% in 2024.", 20),
        ("Gross margin was {}% in 2024.", 45),
        ("Churn was {}%.", 6),
    ],
)
def test_of_all_whole_percentages_hardly_any_but_the_true_one_passes(evidence, sentence, true):
    sources = evidence(BOOK)
    drafts = {n: Source("draft.md", sentence.format(n)) for n in range(1, 100)}
    passed = {n for n, draft in drafts.items() if not verified(draft, sources).unsupported}
    assert true in passed
    assert len(passed) <= 3, passed


@pytest.mark.parametrize(
    "draft",
    [
        "North revenue was q«12,400» out of a total of c«26,800».",
        "North revenue was q«12,400», c«46.3%» of the total of c«26,800».",
        "North made q«12,400» of the c«26,800» total.",
        "West revenue was u«26,800».",
        "Revenue in the West was u«26,800».",
        "Annual revenue was c«26,800».",
        "Profit was u«26,800».",
        "We have u«3» customers.",
        "North and South had revenue of q«12,400» and q«9,100», respectively.",
        "North and South had revenue of u«9,100» and u«12,400», respectively.",
        "North led South by c«3,300».",
    ],
)
def test_a_whole_is_told_from_its_parts(check, draft):
    check(TOWNS, draft)


def test_dates_above_a_header_stand_over_its_columns(check):
    table = """Results by activity (in thousands of dollars)
            Fiscal 2025         Fiscal 2024
           Revenue  Result    Revenue  Result
Terminal    19,830   2,470     18,120   2,215
Parking     11,475   7,090      9,860   5,935
"""
    check(
        {"note.txt": table},
        "Parking revenue climbed c«16.4%».\n\nThe terminal's result was u«$2,215,000».",
    )


def test_a_measure_by_month_adds_up_over_its_rows(check):
    sheet = "Revenue ($ thousands),Dec,Jan\nPasses,2840,3615\nSchool,515,640\nParking,96,128"
    check(
        {"revenue.csv": sheet},
        "January brought in c«$4,383,000».\n\nPasses made c«82%» of revenue.",
    )


def test_a_column_gives_its_unit_and_units_convert(check):
    rows = "".join(f"S-{n},{('Brie', 'Feta')[n % 2]},{n * 7}\n" for n in range(100, 140))
    check(
        {"shipments.csv": f"shipment,cheese,Weight (kg)\n{rows}", "a.txt": "The term is 2 years."},
        "We shipped c«33.5» tonnes.\n\nWe shipped u«33,460» tonnes.\n\nThe term is q«24» months.",
    )


def test_a_groups_share_is_found_among_the_rows_of_a_short_list(check):
    orders = [(n, ("North", "South")[n % 2], ("Web", "Dealer")[n % 3 > 0]) for n in range(100, 130)]
    rows = [f"A-{n},{region},{channel},{n * n % 997}" for n, region, channel in orders]
    amounts = [(channel, n * n % 997) for n, _, channel in orders]
    dealers = sum(x for channel, x in amounts if channel == "Dealer") / sum(x for _, x in amounts)
    check(
        {"orders.csv": "\n".join(["order,region,channel,amount", *rows])},
        f"North did best. Dealers accounted for c«{dealers:.1%}» of the amount.",
    )


def test_an_outgoing_in_brackets_falls_as_it_shrinks(check):
    accounts = "£000,2024,2025\nRevenue,900,950\nOverheads,(468),(449)\nProfit,432,501"
    check({"a.csv": accounts}, "Overheads fell by c«£19,000».\n\nOverheads rose by u«£19,000».")


def test_a_round_price_is_not_explained_by_a_share_of_some_weight(check):
    files = {
        "menu.csv": "product,price in dollars,change\nScone,2.00,up 12%\nBagel,4.50,up 7%",
        "mill.txt": "A 25 kg sack of flour will cost more.",
    }
    check(files, "| product | price (rate) |\n|---|---|\n| Scone | u«$3.00» |")
    check(files, "A scone's share of a sack of flour comes to u«$3.00».")
