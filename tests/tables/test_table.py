import random
from collections import Counter

import numpy as np
import pytest

from surefoot.attachments.source import Source
from surefoot.tables import caveats
from surefoot.tables.summary import summarise
from surefoot.tables.table import tables_of
from surefoot.text.dates import Period, find_dates


def totals(table):
    summary = summarise(table)
    names = (f"{column.name} {currency}".strip() for column, currency, _ in summary.measures)
    return {name: round(total, 4) for name, total in zip(names, summary.overall.sums, strict=True)}


def roles(table):
    return [column.role for column in table.columns]


def warned(table):
    return [caveat for caveat in table.caveats if caveat.warns]


def test_a_dirty_ledger_gives_its_true_totals_and_says_what_it_left_out(ledger):
    assert roles(ledger) == ["id", "date", "group", "amount", "rate", "amount", "group", "group"]
    assert totals(ledger) == {"Qty": 13, "Amount USD": 427.75, "Amount JPY": 36_000}
    assert set(ledger.columns[2].labels) == {"North", "South"}
    assert warned(ledger) == [
        caveats.Duplicates(1, "Order", ("A-105",)),
        caveats.Cancelled(1, "Status", ("Cancelled",)),
        caveats.Statuses(1, "Status", ("Open",)),
        caveats.MixedCurrencies("Amount", ("USD", "JPY")),
        caveats.RawTotal("Qty", 21, ("13",)),
        caveats.RawTotal("Amount", 36_562.75, ("USD 427.75", "JPY 36,000")),
    ]


def test_a_chinese_ledger_is_cleaned_alike(table):
    found = table("""
        2024年销售明细
        单位：万元
        序号,日期,地区,销售额,毛利率,状态
        1,2024年1月5日,华东,120.5,31%,已完成
        2,2024年1月9日,华 东,80,28%,已作废
        3,2024年2月1日,华南,64.5,35%,已完成
        4,2024年2月7日,华南,15,30%,已完成
        合 计,,,280,,
    """)
    assert roles(found) == ["id", "date", "group", "amount", "rate", "group"]
    assert (totals(found), found.columns[3].scale) == ({"销售额 CNY": 200}, 1e4)
    assert warned(found) == [
        caveats.Cancelled(1, "状态", ("已作废",)),
        caveats.RawTotal("销售额", 280, ("200",)),
    ]


@pytest.mark.parametrize("label", ["Total", "All products", "", "Gesamt", "公司"])
@pytest.mark.parametrize("first", [False, True])
def test_a_row_that_is_the_sum_of_the_others_is_a_total_whatever_it_is_called(table, label, first):
    rows, total = ["Bread,1204", "Cakes,873", "Rolls,655"], [f"{label},2732"]
    found = table("\n".join(["Product,Sales", *(total + rows if first else rows + total)]))
    assert (totals(found), warned(found)) == ({"Sales": 2732}, [])


@pytest.mark.parametrize(
    "rows",
    [
        "Ann,1\nBo,2\nCy,3",
        "Ann,100\nBo,200\nCy,300",
        "Ann,10\nBo,20\nCy,30\nDi,60\nEd,25",
        "Shell,410\nTotal Energies,380\nBP,275",
        "All Saints,41\nSum Ting,38\nOverall Ltd,27",
        "2024-01-01,1204\n2024-01-02,873\n2024-01-03,2077",
    ],
)
def test_chance_or_a_name_does_not_make_a_record_a_total(table, rows):
    assert not table(f"Who,Sales\n{rows}").total_rows


def test_subtotals_are_left_out_and_merged_cells_are_filled_down(table):
    found = table("""
        Region,City,Sales
        North,Leeds,120
        ,York,85
        ,,205
        South,Bath,64
        ,Hove,31
        ,Deal,12
        ,,107
        West,Ely,9
        ,,9
        Everywhere,,321
    """)
    assert found.columns[0].labels == ["North"] * 2 + ["South"] * 3 + ["West"]
    assert (totals(found), warned(found)) == ({"Sales": 321}, [])


def test_a_pivot_tables_subtotals_above_their_rows_are_left_out(table):
    found = table("""
        Row Labels,Sum of Sales
        North,2057
        Leeds,1203
        York,854
        South,1079
        Bath,642
        Hove,313
        Deal,124
        Grand Total,3136
    """)
    assert (totals(found), warned(found)) == ({"Sum of Sales": 3136}, [])


def test_section_headings_group_their_rows_and_a_repeated_header_is_no_record(table):
    found = table("Item,Cost\nOffice\nRent,90\nPower,14\nItem,Cost\nTravel\nRail,33\nAir,71")
    assert found.columns[-1].labels == ["Office", "Office", "Travel", "Travel"]
    assert totals(found) == {"Cost": 208}


def test_a_total_that_does_not_add_up_is_reported_unless_rounding_explains_it(table):
    rows = "Item,Cost\nRent,33.3\nPower,33.3\nWater,33.3\nTotal,"
    assert warned(table(f"{rows}100.0")) == []
    [caveat] = warned(table(f"{rows}109.9"))
    assert caveat.worded("en") == (
        "The table gives a total of 109.9 for Cost, but its rows add up to 99.9."
    )


def test_prices_balances_years_and_ids_are_known_by_their_figures_alone(table):
    found = table("""
        A,B,C,D,E,F,G
        7001,2021,3,2.50,7.50,107.50,01234
        7002,2021,8,1.25,10.00,117.50,01567
        7003,2022,2,9.75,19.50,137.00,20456
        7004,2023,5,4.10,20.50,157.50,01234
    """)
    assert roles(found) == ["id", "rate", "amount", "rate", "amount", "rate", "id"]


@pytest.mark.parametrize(
    "text",
    [
        "Line,2023,2024\nTurnover,900,1100\nOutlay,600,720\nSurplus,300,380\nLevy,60,75",
        ",2023,2024\nStores,90,110\nStaff,600,720",
        "Name,Value\nVisitors,9000\nBounce,41%\nSignups,310",
        "项目,本期,上期\n营业收入,900,800\n营业成本,610,500\n净利润,120,140",
    ],
)
def test_the_rows_of_a_statement_are_not_added_up(table, text):
    assert totals(table(text)) == {}


def test_regions_by_year_are_added_up(table):
    found = table("Region,2023,2024\nNorth,90,110\nSouth,60,72\nEast,45,41")
    assert totals(found) == {"2023": 195, "2024": 223}


def test_identical_rows_without_an_id_are_counted(table):
    coffees = table("Drink,Paid\n" + "Latte,4\nTea,3\n" * 10)
    assert (totals(coffees), warned(coffees)) == ({"Paid": 70}, [])
    rows = [f"2024-03-{day:02},Shop {chr(64 + day)},{day * 37}" for day in range(1, 21)]
    pasted = table("\n".join(["Date,Shop,Paid", *rows, rows[4]]))
    assert (pasted.counted.all(), warned(pasted)) == (True, [caveats.IdenticalRows(1)])


def test_an_id_that_returns_with_other_details_is_counted_and_reported(table):
    found = table("Invoice,Net\nR-101,10\nR-102,25\nR-103,31\nR-102,52\nR-104,8")
    assert (totals(found), warned(found)) == (
        {"Net": 126},
        [caveats.RepeatedIds(1, "Invoice", ("R-102",))],
    )


def test_a_cancellation_that_reverses_another_row_is_counted(table):
    found = table("Type,Net\nSale,100\nSale,40\nCancelled,-40\nSale,7")
    assert totals(found) == {"Net": 107}


def test_cells_that_are_not_amounts_are_reported(table):
    found = table("Bill,Cost\nB-10,90\nB-11,ask Bo\nB-12,n/a\nB-13,12\nB-14,5%\nB-15,1.2万")
    assert totals(found) == {"Cost": 12_102}
    assert warned(found) == [caveats.NotNumbers(2, "Cost", ("ask Bo", "5%"))]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("$90 14 33", {"Cost $": 137}),
        ("90 14 ¥3300 20", {"Cost": 124, "Cost ¥": 3300}),
        ("€90 £14 €33", {"Cost EUR": 123, "Cost GBP": 14}),
    ],
)
def test_currencies_are_totalled_apart(table, cells, expected):
    assert totals(table("Item,Cost" + "".join(f"\nx,{cell}" for cell in cells.split()))) == expected


@pytest.mark.parametrize(
    ("cells", "total", "doubted"),
    [("1.234 2,50", 1236.5, False), ("1.234 2.50", 3.734, False), ("1.234 2.500", 3.734, True)],
)
def test_the_decimal_mark_is_decided_for_the_whole_column(table, cells, total, doubted):
    found = table("Item;Cost" + "".join(f"\nx;{cell}" for cell in cells.split()))
    assert (totals(found), bool(warned(found))) == ({"Cost": total}, doubted)


@pytest.mark.parametrize(
    ("cells", "first", "doubted"),
    [
        ("01/02/2024;25/02/2024", "2024-02-01", False),
        ("01/02/2024;02/25/2024", "2024-01-02", False),
        ("01/02/2024;03/04/2024", "2024-02-01", True),
        ("01.02.24;03.04.24", "2024-02-01", False),
        ("Feb 1, 2024;3-Apr-24", "2024-02-01", False),
        ("20240201;20240403", "2024-02-01", False),
        ("2024年2月;Apr 2024", "2024-02", False),
    ],
)
def test_the_order_of_day_and_month_is_decided_for_the_whole_column(table, cells, first, doubted):
    found = table("When;Cost" + "".join(f"\n{cell};5" for cell in cells.split(";")))
    assert (found.columns[0].labels[0], bool(warned(found))) == (first, doubted)


def test_an_empty_row_parts_two_tables(tables):
    found = tables("Item,Cost\nRent,90\nGas,12\n\nTeam,Staff\nSales,4\nLegal,2", "Order.csv")
    assert [(each.name, totals(each)) for each in found] == [
        ("order_", {"Cost": 102}),
        ("order_2", {"Staff": 6}),
    ]


def test_however_a_ledger_is_dirtied_its_totals_are_those_of_its_true_sales(table):
    for seed in range(60):
        chance = random.Random(seed)
        comma, subtotals = chance.random() < 0.5, chance.choice([None, "Subtotal", "", "Zw."])

        def written(cents, comma=comma):
            text = f"{cents / 100:,.2f}"
            return text.translate(str.maketrans(",.", ".,")) if comma else text

        lines, true, everything = ["Export", "Ref;Day;Area;Net;Cur;State"], Counter(), 0
        for area in ("North", "South", "East"):
            before = everything
            for _ in range(chance.randint(2, 25)):
                cents, currency = (
                    chance.randint(-9_000, 900_000),
                    chance.choice(["EUR"] * 5 + ["JPY"]),
                )
                state = chance.choice(["Paid"] * 6 + ["void"] * (cents > 0))
                spelled = chance.choice([area, area.upper(), f"{area.lower()} "])
                day = f"{chance.randint(13, 28)}/{chance.randint(1, 12)}/2024"
                copies = chance.choice([1] * 9 + [2])
                row = f"X{1000 + len(lines)};{day};{spelled};{written(cents)};{currency};{state}"
                lines += [row] * copies
                everything += cents * copies
                true[f"Net {currency}"] += cents * (state == "Paid")
            if subtotals is not None:
                lines.append(f"{subtotals};;;{written(everything - before)};;")
        lines.append(f"{chance.choice(['Total', '', 'Summe'])};;;{written(everything)};;")
        found = table("\n".join(lines))
        assert totals(found) == pytest.approx({k: v / 100 for k, v in true.items()}), seed
        assert not any(isinstance(caveat, caveats.WrongTotal) for caveat in found.caveats), seed
        for breakdown in summarise(found).breakdowns[1:]:
            sums = np.nansum([line.sums for line in breakdown.lines], axis=0)
            assert sums == pytest.approx([*totals(found).values()]), seed


def test_what_exports_do_to_cells_does_not_change_the_totals(table):
    found = table("""
        Order;Date;Area;Net
        -;;;€
        1.001;45296;North;８３,５
        1.002;45297;North.;16,499999999999
        1.003;45330;South;1E+02
    """)
    assert roles(found) == ["id", "date", "group", "amount"]
    assert (totals(found), found.columns[1].labels[0]) == ({"Net € EUR": 200}, "2024-01-05")


def test_a_total_of_just_the_counted_rows_is_not_reported(table):
    found = table("Order,Net,Status\nA-11,104,Paid\nA-12,250,Void\nA-13,73,Paid\nTotal,177,")
    assert warned(found) == [caveats.Cancelled(1, "Status", ("Void",))]


@pytest.mark.parametrize(
    ("name", "cells", "reported"),
    [
        ("Status", "Paid Refunded Paid Failed", ("Refunded", "Failed")),
        ("Status", "bezahlt storniert bezahlt bezahlt", ("bezahlt", "storniert")),
        ("Result", "Fine Returned Fine Fine", ("Fine", "Returned")),
        ("Refunded", "no yes no no", ("yes",)),
        ("状态", "已完成 已退款 已完成 已完成", ("已退款",)),
        ("Status", "Paid Shipped Paid Delivered", None),
        ("Status", "Open Open Open Open", None),
    ],
)
def test_counted_rows_that_may_not_have_happened_are_reported(table, name, cells, reported):
    rows = (f"A-1{n},{n * 7 + 11},{cell}" for n, cell in enumerate(cells.split()))
    found = table("\n".join([f"Order,Net,{name}", *rows]))
    assert totals(found) == {"Net": 86}
    assert [each.statuses for each in warned(found)] == [reported] * bool(reported)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("date,item,price\n2024-01-02,Tea,3\n2024-01-02,Bun,2\n2024-01-03,Pie,7", {"price": 12}),
        ("receipt,item,price\nR-101,Tea,3\nR-102,Bun,2\nR-103,Pie,7", {"price": 12}),
        ("sku,item,price\nS-101,Tea,3\nS-102,Bun,2\nS-103,Pie,7", {}),
        ("date,price\n2024-01-02,31\n2024-01-03,29\n2024-01-04,33", {}),
        ("date,item,qty,price\n2024-01-02,Tea,4,3\n2024-01-03,Bun,9,2", {"qty": 13}),
    ],
)
def test_a_price_is_the_amount_only_where_each_row_is_one_thing_sold(table, text, expected):
    assert totals(table(text)) == expected


def test_a_table_with_no_column_names_is_neither_totalled_nor_warned_of(table):
    found = table("1,20,3\n4,oops,6\n7,80,9\n7,80,9")
    assert (totals(found), found.caveats) == ({}, [])


def test_merged_chinese_headers_are_joined_with_no_blank(table):
    found = table("地区,销售,,成本\n,数量,金额,USD\n华东,3,120,80\n华南,5,210,95")
    assert found.grid.columns == ["地区", "销售数量", "销售金额", "成本 USD"]


@pytest.mark.parametrize(
    "rows", ["North 98 452 35 007\nSouth 4 559 1 020", "North  98 452  35 007\nSouth  4 559  1 020"]
)
def test_blanks_that_group_thousands_do_not_part_columns(rows):
    [found] = tables_of(Source("a.txt", f"Area Permits Guns\n{rows}"))
    assert totals(found) == {"Permits": 103_011, "Guns": 36_027}


def test_cells_and_prose_agree_on_months_and_centuries(table):
    found = table("When;Cost\n3 Oktober 2024;5\n25/12/99;5")
    assert found.columns[0].labels == ["2024-10-03", "1999-12-25"]
    assert find_dates("on 25/12/99")[0].readings == (Period(1999, 12, 12, 25),)
