from random import Random

from surefoot.attachments.extract.page.shapes import Rule, Word
from surefoot.attachments.extract.page.text import page_text

STATEMENT = """
    Item        Debit     Credit
    Rent          900
    Refund                   900
    Fees           15
"""
STATEMENT_ROWS = ["Item | Debit | Credit", "Rent | 900", "Refund |  | 900", "Fees | 15"]


def test_a_borderless_table_keeps_its_empty_cells_in_place(lines):
    assert lines(STATEMENT) == STATEMENT_ROWS


def test_loose_and_slightly_skewed_boxes_make_the_same_table(shapes):
    def scanned(word):
        drop = word.left * 0.01 + random.uniform(-1, 1)
        return Word(
            word.text, word.left - 2, word.top + drop - 2, word.right + 2, word.bottom + drop + 2
        )

    random = Random(0)
    assert page_text(list(map(scanned, shapes(STATEMENT)[0]))).splitlines() == STATEMENT_ROWS


def test_a_grid_has_cells_of_several_lines_and_a_span_in_its_first_row_and_column(lines):
    assert lines("""
        ┼─────────┼───────────────────────┼
        │         │        Crates         │
        │         ┼───────┼───────┼───────┼
        │ Depot   │ In    │ Out   │ Lost  │
        ┼─────────┼───────┼───────┼───────┼
        │ North   │ 410   │       │ 3     │
        │ Quay    │ (52%) │       │       │
        ┼─────────┼───────┼───────┼───────┼
        │ South   │       │ 380   │ 35    │
        ┼─────────┼───────┼───────┼───────┼
    """) == [
        "Depot | Crates",
        "| In | Out | Lost",
        "North Quay | 410 (52%) |  | 3",
        "South |  | 380 | 35",
    ]


def test_rows_that_a_grid_does_not_rule_apart_are_still_rows(lines):
    assert lines("""
        ┼────────┼────────┼──────┼
        │ Depot  │ Crates │ Cost │
        ┼────────┼────────┼──────┼
        │ North  │    410 │ 1200 │
        │ South  │     35 │  760 │
        ┼────────┼────────┼──────┼
        │ Total  │    445 │ 1960 │
        ┼────────┼────────┼──────┼
    """) == [
        "Depot | Crates | Cost",
        "North | 410 | 1200",
        "South | 35 | 760",
        "Total | 445 | 1960",
    ]


def test_a_boxed_header_belongs_to_the_rows_under_it(lines):
    assert lines("""
        ┼────────┼────────┼──────┼
        │ Depot  │ Crates │ Cost │
        │ name   │ sent   │      │
        ┼────────┼────────┼──────┼
          North       410   1200
          South        35    760
    """) == ["Depot name | Crates sent | Cost", "North | 410 | 1200", "South | 35 | 760"]


def test_the_edges_of_shaded_cells_move_nothing_in_the_unshaded_rows(lines):
    assert lines("""
        ┼────────┼───────┼────────┼
        │ Item   │ Debit │ Credit │
        ┼────────┼───────┼────────┼
          Refund             900
        ┼────────┼───────┼────────┼
        │ Rent   │   900 │        │
        ┼────────┼───────┼────────┼
    """) == ["Item | Debit | Credit", "Refund |  | 900", "Rent | 900"]


def test_a_statistical_table_has_tiers_of_headings_groups_and_leaders(lines):
    assert lines("""
        Table 2. Crates by depot, in two years of trading
        ──────────────────────────────────────────────────────────
                                      2023               2024
                                ───────────────    ───────────────
                                Crates    Share    Crates    Share
        Depot                     sent     lost      sent     lost
        ──────────────────────────────────────────────────────────
        Mainland
          North ...............  1,410      0.5     1,500      (X)
          South and the yards
            by the river . . . . . 380      9.2                1.0
        Islands................     12        —        15      0.0
        ──────────────────────────────────────────────────────────
        NOTE: Shares are in percent, and are rounded to a tenth.
    """) == [
        "Table 2. Crates by depot, in two years of trading",
        "",
        "| 2023 |  | 2024",
        "Depot | Crates sent | Share lost | Crates sent | Share lost",
        "Mainland |",
        "North | 1,410 | 0.5 | 1,500 | (X)",
        "South and the yards by the river | 380 | 9.2 |  | 1.0",
        "Islands | 12 | — | 15 | 0.0",
        "",
        "NOTE: Shares are in percent, and are rounded to a tenth.",
    ]


def test_a_heading_centred_between_two_columns_does_not_fuse_them(lines):
    assert lines("""
                        Crates
        Depot       In          Out
        North      410          400
        South      380          345
    """) == ["| Crates", "Depot | In | Out", "North | 410 | 400", "South | 380 | 345"]


def test_headings_on_the_left_of_their_figures_make_no_columns_of_their_own(lines):
    assert lines("""
        Depot     In            Out
        North          410            400
        South          380            345
        East            12             10
    """) == ["Depot | In | Out", "North | 410 | 400", "South | 380 | 345", "East | 12 | 10"]


def test_figures_set_right_belong_to_the_heading_on_their_left(lines):
    assert (
        lines("""
        Item       Debit         Credit
        Rent                 900
        Refund                             900
        Fees                  15
    """)
        == STATEMENT_ROWS
    )


def test_figures_set_right_do_not_move_to_a_heading_that_has_none(lines):
    assert lines("""
        Item       Debit         Credit
        Rent                 900
        Fees                  15
    """) == ["Item | Debit | Credit", "Rent | 900", "Fees | 15"]


def test_figures_set_left_belong_to_the_centred_heading_on_their_right(lines):
    assert (
        lines("""
            Item           Debit           Credit
        Rent         900
        Refund                       900
        Fees         15
    """)
        == STATEMENT_ROWS
    )


def test_a_figure_is_parted_from_the_text_that_starts_the_next_cell(lines):
    assert lines("""
        Item      Qty      Code
        Rent            12 1200A
        Refund           3 44
    """) == ["Item | Qty | Code", "Rent | 12 | 1200A", "Refund | 3 | 44"]


def test_figures_and_texts_that_meet_on_every_row_part_their_headings_too(lines):
    assert lines("""
        Item         Qty Unit
        Apples       120 crates
        Pears          3 kg
    """) == ["Item | Qty | Unit", "Apples | 120 | crates", "Pears | 3 | kg"]


def test_thousands_and_units_stay_with_their_figures(shapes):
    words, _ = shapes("""
        Item         Qty       Net
        Apples     1 200     12 kg
        Pears     14 350      3 kg
    """)
    narrow = [word._replace(left=0.6 * word.left, right=0.6 * word.right) for word in words]
    rows = ["Item | Qty | Net", "Apples | 1 200 | 12 kg", "Pears | 14 350 | 3 kg"]
    assert page_text(narrow).splitlines() == rows


def test_a_header_with_only_blanks_in_it_is_cut_over_its_figures(lines):
    assert lines("""
        Year Units Unit price Total
        2023   100        200   300
        2024   211        301   307
    """) == [
        "Year | Units | Unit price | Total",
        "2023 | 100 | 200 | 300",
        "2024 | 211 | 301 | 307",
    ]


def test_wrapped_labels_lose_neither_the_header_nor_the_last_row(lines):
    assert lines("""
        Kind of     Number    Share
        depot

        Coast

          Ferry        410     13.1
        piers

        Inland

                       380     17.4
        Rail
        Yards

        The shares are those of all the crates that were sent.
    """)[:6] == [
        "Kind of depot | Number | Share",
        "Coast |",
        "Ferry piers | 410 | 13.1",
        "Inland |",
        "Rail Yards | 380 | 17.4",
        "",
    ]


def test_a_number_that_wraps_in_a_description_is_no_row(lines):
    assert lines("""
        Date      Details        Debit
        3 May     Card payment      45
                  2231
        4 May     Cheque           300
                  000123
    """) == [
        "Date | Details | Debit",
        "3 May | Card payment 2231 | 45",
        "4 May | Cheque 000123 | 300",
    ]


def test_a_tall_shaded_row_does_not_cut_its_table_in_two(lines):
    assert lines("""
          Item       Qty   Price   Sum
        ┼──────────┼─────┼───────┼──────┼
        │ Two site │  12 │   150 │ 1800 │
        │ visits   │     │       │      │
        ┼──────────┼─────┼───────┼──────┼
          Travel                    240
        ┼──────────┼─────┼───────┼──────┼
        │ Licence  │   3 │    99 │  297 │
        ┼──────────┼─────┼───────┼──────┼
    """) == [
        "Item | Qty | Price | Sum",
        "Two site visits | 12 | 150 | 1800",
        "Travel |  |  | 240",
        "Licence | 3 | 99 | 297",
    ]


def test_short_headings_that_end_in_to_do_not_take_in_the_first_row(lines):
    assert lines("""
        Bill to            Ship to
        Acme Ltd           Depot 4
        Leeds              Hull
    """) == ["Bill to | Ship to", "Acme Ltd | Depot 4", "Leeds | Hull"]


def test_a_currency_sign_that_is_set_apart_goes_with_its_amount(lines):
    assert lines("""
                       2024       2023
        Sales      $  1,200 $      950
        Costs          (300)      (410)
        Profit     $    900 $      540
    """) == [
        "| 2024 | 2023",
        "Sales | $1,200 | $950",
        "Costs | (300) | (410)",
        "Profit | $900 | $540",
    ]


def test_a_wrapped_description_stays_in_its_row_and_a_second_payment_does_not(lines):
    assert lines("""
        Date      Details                    Debit    Credit
        3 May     Rent for the yard and        900
                  the shed
                  Refund                                  40
        4 May     Card payment                  15
                  REF 7731
    """) == [
        "Date | Details | Debit | Credit",
        "3 May | Rent for the yard and the shed | 900",
        "| Refund |  | 40",
        "4 May | Card payment REF 7731 | 15",
    ]


def test_level_rules_part_rows_of_prose(lines):
    assert lines("""
        Term       Meaning
        ─────────────────────────────────────────────
                   A wooden box that holds up to
        Crate      forty kilos of fruit, and that
                   is sent back empty.
        ─────────────────────────────────────────────
        Pallet     A base for twelve crates.
                   It is lent, and never sold.
        ─────────────────────────────────────────────
        Yard       Where both are kept.
    """) == [
        "Term | Meaning",
        "Crate | A wooden box that holds up to forty kilos of fruit, and that is sent back empty.",
        "Pallet | A base for twelve crates. It is lent, and never sold.",
        "Yard | Where both are kept.",
    ]


def test_rows_in_lower_case_are_not_taken_for_wrapped_lines(lines):
    assert lines("""
        fruit      colour     box
        apples     red        crate
        pears      green      tray
    """) == ["fruit | colour | box", "apples | red | crate", "pears | green | tray"]


def test_a_typewritten_table_is_ruled_by_its_dashes(lines):
    assert lines("""
        Depot    Crates   Cost
        -----    ------   ----
        North    14,100 12,000
        South       350    760
    """) == ["Depot | Crates | Cost", "North | 14,100 | 12,000", "South | 350 | 760"]


def test_a_chinese_table_has_no_blank_in_a_spaced_out_heading(lines):
    assert lines("""
        ┼────────┼──────────┼
        │ 姓  名 │ 金额     │
        ┼────────┼──────────┼
        │ 北方仓 │ 1,200.00 │
        │ 库     │          │
        ┼────────┼──────────┼
    """) == ["姓名 | 金额", "北方仓库 | 1,200.00"]


def test_an_amount_that_wraps_in_a_narrow_cell_is_whole_again(lines):
    assert lines("""
        ┼────────┼─────────────┼
        │ Item   │ Amount      │
        ┼────────┼─────────────┼
        │ Net    │ 4,755,785.1 │
        │ sales  │           1 │
        ┼────────┼─────────────┼
    """) == ["Item | Amount", "Net sales | 4,755,785.11"]


def test_headings_above_a_grid_are_its_header(lines):
    assert lines("""
          Item     Debit   Credit
        ┼────────┼───────┼────────┼
        │ Rent   │   900 │        │
        ┼────────┼───────┼────────┼
        │ Refund │       │    900 │
        ┼────────┼───────┼────────┼
        │ Fees   │    15 │      5 │
        ┼────────┼───────┼────────┼
    """) == ["Item | Debit | Credit", "Rent | 900", "Refund |  | 900", "Fees | 15 | 5"]


def test_a_sum_with_no_label_stays_in_its_column(lines):
    assert lines(f"{STATEMENT}{'900':>32}") == [*STATEMENT_ROWS, "|  | 900"]


def test_a_heading_parts_two_tables(lines):
    assert lines(f"{STATEMENT}    June{STATEMENT}") == [
        *STATEMENT_ROWS,
        "",
        "June",
        "",
        *STATEMENT_ROWS,
    ]


def test_the_axes_of_a_chart_are_no_table(lines):
    assert "|" not in "".join(lines("\n\n".join(f"{n * 100:3}{n:40}" for n in range(4, -1, -1))))


def test_a_map_of_50000_lines_loses_no_name():
    random = Random(0)
    places = [(random.uniform(0, 2000), random.uniform(0, 2000)) for _ in range(25_000)]
    rules = [rule for x, y in places for rule in (Rule(x, y, x + 40, y), Rule(x, y, x, y + 40))]
    words = [Word("Town", x, y, x + 12, y + 5) for x, y in places[:500]]
    assert page_text(words, rules).count("Town") == 500
