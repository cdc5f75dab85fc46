"""Figures against long tables of records."""

import random

import pytest

from surefoot.attachments.source import Source
from surefoot.verification.verify import verified

REGIONS, PRODUCTS = ["North", "South", "East"], ["Widget", "Gadget"]


@pytest.fixture(scope="module")
def orders():
    draw = random.Random(7)
    return [
        {
            "order": f"SO-{10000 + n}",
            "date": f"2024-{draw.randint(1, 6):02}-{draw.randint(1, 28):02}",
            "region": draw.choice(REGIONS),
            "product": draw.choice(PRODUCTS),
            "amount": draw.randint(100, 9000),
            "status": "Cancelled" if n % 20 == 0 else "Paid",
        }
        for n in range(1500)
    ]


@pytest.fixture
def ledger(orders):
    rows = [*orders, *orders[1:4]]
    lines = [",".join(map(str, row.values())) for row in rows]
    total = f"Total,,,,{sum(row['amount'] for row in rows)},"
    return {
        "orders.csv": "\n".join(["order,date,region,product,amount (USD),status", *lines, total])
    }


@pytest.fixture
def total(orders):
    def total(*wanted, status="Paid"):
        lines = [
            (" ".join(map(str, row.values())), row) for row in orders if row["status"] == status
        ]
        return sum(row["amount"] for line, row in lines if all(each in line for each in wanted))

    return total


def test_totals_by_group_and_month_leave_out_what_does_not_count(check, ledger, total):
    march, april = total("2024-03"), total("2024-04")
    verb, wrong_verb = ("rose", "fell") if april > march else ("fell", "rose")
    growth = f"{abs(april / march - 1):.1%}"
    claims = check(
        ledger,
        f"""Sales came to c«${total():,}» from c«1,425» orders.

North sold c«${total("North"):,}», or c«{total("North") / total():.1%}» of the total.

South sold u«${total("East"):,}».

Sales were u«${total("East"):,}».

Total sales were u«${ledger["orders.csv"].rpartition(",,,,")[2].rstrip(",")}».

Widgets in the East made c«${total("East", "Widget"):,}».

Sales in March were c«${march:,}». In April they {verb} c«{growth}».

In April sales {wrong_verb} u«{growth}».

Sales in May were u«${march:,}».

Sales in Q1 were c«${sum(total(f"2024-0{month}") for month in (1, 2, 3)):,}».

Cancelled orders came to c«${total(status="Cancelled"):,}».

The average order was c«${total() / 1425:,.2f}».""",
    )
    assert claims[0].source == "sum of amount (USD): orders.csv, 1,425 rows"


def test_a_record_is_found_by_its_id_and_no_other_stands_for_it(check, ledger, orders):
    one, other = orders[701], orders[702]
    stated, _, _ = check(
        ledger,
        f"Order {one['order']} was for q«${one['amount']:,}».\n\n"
        f"Order {one['order']} was for u«${other['amount']:,}».\n\n"
        f"Revenue was u«${other['amount']:,}».",
    )
    assert stated.source == "orders.csv, cell E703"


def test_a_date_of_a_record_is_in_the_source(check, ledger, orders):
    one = orders[701]
    check(
        ledger,
        f"Order {one['order']} was placed on q«{one['date']}».\n\nOne came on u«2024-09-03».",
    )


def test_few_invented_figures_pass_however_many_rows_there_are(evidence, ledger, total):
    draw = random.Random(1)
    wrong = [total(region) * draw.uniform(1.03, 1.5) for region in REGIONS * 40]
    lines = (
        f"{r} sales rose to ${x / 1e6:.2f} million."
        for r, x in zip(REGIONS * 40, wrong, strict=True)
    )
    result = verified(Source("draft.md", "\n\n".join(lines)), evidence(ledger))
    assert len(result.unsupported) >= 0.97 * len(result.figures) > 100


def test_a_column_called_only_amount_is_named_and_a_total_is_of_all_groups(check):
    rows = "Date,Region,Units,Amount\n2025-01-14,North,12,1250.50\n2025-01-22,South,30,2410.25\n"
    rows += "2025-03-15,South,17,1533.10\n2025-03-28,North,44,4020.40"
    north = "North had c«5,270.90»."
    *_, wrong = check(
        {"orders.csv": rows},
        f"""{north} The total was c«9,214.25».

{north} In March the amount was c«5,553.50».

{north} In March it was u«5,553.50».

South had an amount of u«47».

The total was u«9,841.70».""",
    )
    assert "9,214.25" in wrong.reason


def test_a_list_of_group_totals_keeps_to_the_column_that_it_opens_with(check):
    rows = ["华东,7,131", "华南,11,173", "华北,13,197"] * 211
    sources = {"销售.csv": "\n".join(["区域,销量,成本", *rows])}
    check(sources, "销量：华东c«1,477»，华南u«36,503»，华北c«2,743»。")
    check(sources, "成本：华东c«27,641»，华南c«36,503»，华北u«2,743»。")
