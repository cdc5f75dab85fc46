from surefoot.attachments.extract.page.text import page_text

COLUMNS = """
    The north depot shipped 410 crates   The south depot lost 35 crates to
    in March and expects a quiet April   a flood and has asked the insurer
    because the bridge is closed.        for a full refund by June.
"""
NORTH = (
    "The north depot shipped 410 crates in March and expects a quiet April "
    "because the bridge is closed."
)
SOUTH = (
    "The south depot lost 35 crates to a flood and has asked the insurer for a full refund by June."
)


def test_two_columns_are_read_one_after_the_other_under_their_title(lines):
    title = "News from the two depots for the first quarter"
    assert lines(f"               {title}\n{COLUMNS}") == [title, NORTH, SOUTH]


def test_the_lines_of_two_columns_need_not_be_level(shapes):
    words, _ = shapes(COLUMNS)
    lowered = [w._replace(top=w.top + 6, bottom=w.bottom + 6) if w.left > 180 else w for w in words]
    assert page_text(lowered).splitlines() == [NORTH, SOUTH]


def test_a_sentence_runs_on_through_three_columns(lines):
    assert lines("""
        The ferry leaves the pier   the island before it turns   and it is back in the port
        at six in the morning and   north along the coast with   by the time that the depot
        calls at every village on   the post and the day's milk  opens its gates.
    """) == [
        "The ferry leaves the pier at six in the morning and calls at every village on the island "
        "before it turns north along the coast with the post and the day's milk and it is back in "
        "the port by the time that the depot opens its gates."
    ]


def test_a_table_between_columns_is_whole_though_it_has_a_gap_at_their_gutter(lines):
    table = """
    Depot            Crates              Lost            Cost
    North               410                 0            1200
    South               380                35             760
"""
    rows = ["Depot | Crates | Lost | Cost", "North | 410 | 0 | 1200", "South | 380 | 35 | 760"]
    assert lines(COLUMNS + table + COLUMNS) == [NORTH, SOUTH, "", *rows, "", NORTH, SOUTH]


def test_columns_right_under_a_table_take_none_of_its_rows(lines):
    table = """
    Item             Debit               Credit
    Rent               900
    Refund                                  900"""
    rows = ["Item | Debit | Credit", "Rent | 900", "Refund |  | 900"]
    assert lines(table + COLUMNS) == [*rows, "", NORTH, SOUTH]


def test_a_table_in_one_column_takes_nothing_from_the_other(lines):
    assert lines("""
        Depot     Crates   Lost    The south depot lost 35 crates to
        North        410    (X)    a flood and has asked the insurer
        South        380     35    for a full refund by June.
    """) == ["Depot | Crates | Lost", "North | 410 | (X)", "South | 380 | 35", "", SOUTH]


def test_a_side_note_is_kept_out_of_the_paragraph(lines):
    assert lines("""
        The north depot shipped 410 crates   See also
        in March and expects a quiet April   the map
        because the bridge is closed.
    """) == [NORTH, "See also", "the map"]


def test_rules_around_and_between_columns_make_no_table(lines):
    assert lines("""
        ┼────────────────────────────────────┼───────────────────────────────────┼
        │ The north depot shipped 410 crates │ The south depot lost 35 crates to │
        │ in March and expects a quiet April │ a flood and has asked the insurer │
        │ because the bridge is closed.      │ for a full refund by June.        │
        ┼────────────────────────────────────┼───────────────────────────────────┼
    """) == [NORTH, SOUTH]


def test_two_lists_side_by_side_are_no_table(lines):
    assert lines("""
        • Crates        • Ropes
        • Pallets       • Chains
        • Barrels       • Hooks
    """) == ["• Crates", "• Pallets", "• Barrels", "• Ropes", "• Chains", "• Hooks"]


def test_chinese_columns_are_not_interleaved(lines):
    assert lines("""
        北方仓库三月份共发出木箱    南方仓库因为洪水损失木箱
        四百一十个，由于桥梁封闭    三十五个，已经要求保险公
        预计四月份较为清闲。        司在六月前全额赔偿。
    """) == [
        "北方仓库三月份共发出木箱四百一十个，由于桥梁封闭预计四月份较为清闲。",
        "南方仓库因为洪水损失木箱三十五个，已经要求保险公司在六月前全额赔偿。",
    ]


def test_on_a_page_from_right_to_left_the_right_column_is_first(lines):
    left, right = (" ".join([word] * 5) for word in ("שמאל", "ימין"))
    assert lines(f"{left}    {right}\n" * 3) == [" ".join([right] * 3), " ".join([left] * 3)]
