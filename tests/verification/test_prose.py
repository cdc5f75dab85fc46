"""Figures against sentences, and what is no figure at all."""

import pytest

LETTER = {
    "letter.md": """# Letter from the mill

From 1 June, a 25 kg sack of bread flour will cost $23 instead of $20. You can keep the old price
for twelve months if you sign by 15 May. The contract requires 60 sacks a month. Your bakery orders
48 sacks a month.

The oven repair costs $850. Cleaning costs $1,450 a month. Complaints fell from 142 to 121.
Waste dropped 12% last winter.
"""
}
MINUTES = {
    "纪要.txt": "一期预算为一百二十万元，二期预算为3.5亿元。\n"
    "员工满意度由78%升至85%。\n项目将于2025年3月21日启动。"
}


@pytest.mark.parametrize(
    "draft",
    [
        "Flour goes from q«$20» to q«$23» a sack, a c«15%» rise.",
        "The oven repair costs u«$1,450».",
        "Cleaning costs u«$850».",
        "Cleaning costs u«$1,450» a year.",
        "Cleaning costs c«$17,400» a year.",
        "The old price can be kept for q«12» months.",
        "The old price can be kept for u«12» weeks.",
        "We order u«60» sacks, and the contract requires u«48».",
        "Complaints fell by c«21», or c«14.8%».",
        "Complaints rose by u«21».",
        "Complaints rose from u«121» to u«142».",
        "Waste rose u«12%».",
        "We bought u«2» new ovens.",
    ],
)
def test_a_figure_is_supported_only_of_the_thing_that_a_sentence_gives_it_for(check, draft):
    check(LETTER, draft)


@pytest.mark.parametrize(
    "draft",
    [
        "We must sign by q«May 15».",
        "We must sign by q«15th of May».",
        "We must sign by q«2025-05-15».",
        "We must sign by q«15/05/2025».",
        "We must sign by u«25 May».",
        "We must sign by u«1 June».",
    ],
)
def test_a_date_is_the_same_in_any_spelling(check, draft):
    check(LETTER, draft)


@pytest.mark.parametrize(
    "draft",
    [
        "一期预算q«120万元»，二期预算q«35,000万元»。",
        "一期预算u«3.5亿元»。",
        "满意度提高了c«7个百分点»。",
        "满意度提高了u«7%»。",
        "满意度下降了u«7个百分点»。",
        "项目q«3月21日»启动，预算u«两百万元»。",
    ],
)
def test_chinese_numerals_and_points_are_read(check, draft):
    check(MINUTES, draft)


def test_years_list_numbers_and_names_are_no_claims(check):
    draft = """# 3. Review of 2024

31 December 2026

Prepared by Finance on 12 March 2025, for a plan called "Win Back The South".

1. In Q3 2024 and FY25 our B2B line SKU-8847 grew (see Table 2 on page 14).
2) The call is at 10:30, on 020-555-0188; see https://example.org/a/77 and plan-2.docx [3].
150. There are three options, and we came 2nd.
三、第3季度，在表2中。"""
    check(LETTER, draft)


@pytest.mark.parametrize(
    "draft",
    [
        "Waste fell u«forty-two percent».",
        "The repair costs u«two million dollars».",
        "Waste fell_u«42%»_.",
        "Waste fellu«42%».",
        "We sold u«2000» loaves.",
        "Waste fell (u«42%»).",
        "Waste fell u«４２％».",
        "## Waste down u«42%»",
        "| Waste down u«42%» | |\n|---|---|\n| yes | no |",
    ],
)
def test_a_figure_cannot_hide_in_its_spelling_or_its_place(check, draft):
    check(LETTER, draft)


def test_a_target_is_not_checked_and_a_mark_changes_no_verdict(check):
    check(
        LETTER, "We aim at 90 sacks [target]. 目标为500万元[假设]。Repairs: u«$900» [unverified]."
    )


def test_the_context_is_the_whole_sentence_though_lines_wrap(check):
    draft = """Hello. Cleaning, which the U.S. firm took over in Jan. this year at our
request, costs q«$1,450». Bye."""
    [claim] = check(LETTER, draft)
    assert claim.context == (
        "Cleaning, which the U.S. firm took over in Jan. this year at our request, costs $1,450."
    )
    assert claim.source == "letter.md, line 7, under “Letter from the mill”"


SLIDE = {
    "slide.txt": """Total revenue rose 27% to $86,400. Sourdough revenue rose 18%.
Rye sales fell 9%.
Customer satisfaction: 92%
The fee for berth 57 is $57,250. The fee for berth 58 is $58,250.
Either party may terminate on 90 days' notice. The term is 3 years. Invoices are due in 30 days.
The monthly rent is $12,500."""
}
ANNUAL = {
    "年报.txt": """毛利率由32%提高到35%。员工总数1200人，其中研发人员300人。净利润为4500万元。
华东区收入1.8亿元，华南区收入9000万元，华北区收入5000万元。"""
}


@pytest.mark.parametrize(
    "draft",
    [
        "The bakery's revenue increased by u«18%».",
        "Total revenue increased by u«18%».",
        "Revenue rose q«27%», and sourdough q«18%».",
        "Sourdough revenue was u«$86,400».",
        "Croissant sales rose u«18%».",
        "Customer satisfaction rose u«92%».",
        "Rye sales were u«9%» of revenue.",
        "The fee for berth q«58» is u«$57,250».",
        "Either party may terminate on u«30» days' notice.",
        "Either party may terminate on u«60» days' notice.",
        "The annual rent is u«$12,500».",
        "The annual rent is c«$150,000».",
    ],
)
def test_a_part_is_not_the_whole_nor_a_level_a_change(check, draft):
    check(SLIDE, draft)


@pytest.mark.parametrize(
    "draft",
    [
        "研发人员q«300»人，员工q«1200»人。",
        "研发人员u«1200»人。",
        "销售人员u«300»人。",
        "净利率为u«35%»。",
        "西南区收入u«9000万元»。",
        "华南区实现收入q«9000万元»。",
        "净亏损u«4500万元»。",
    ],
)
def test_one_character_makes_another_label_in_chinese(check, draft):
    check(ANNUAL, draft)


def test_a_correction_takes_the_place_of_the_figure_that_it_corrects(check):
    files = {"纪要.txt": "项目预算为120万元。\n团队共8人。\n更正：105万。"}
    _, stale, *_ = check(
        files,
        "项目预算为q«105万元»。\n\n项目预算为u«120万元»。\n\n预算由q«120万元»更正为q«105万元»。",
    )
    assert "105万" in stale.reason


def test_the_figures_of_one_sentence_are_told_apart_by_the_words_that_they_do_not_share(check):
    source = """Erection of the crane costs £24,500 and dismantling £19,800.
品牌使用费按营业额的3.5%计收，广告基金按营业额的1.2%计收。
Power was lost to 184 of the hall's 460 racks."""
    check(
        {"terms.txt": source},
        """Erection and dismantling add c«£44,300», of which dismantling is u«£24,500».

品牌使用费为营业额的u«1.2%»。

The fault cut power to q«184» racks.""",
    )


def test_a_period_before_a_change_is_the_sentences_own_and_one_after_it_the_baseline(check):
    sheet = "product,Jan,May,Jun\nButter,12650,10000,10240\nBrie,8000,9000,9900"
    check(
        {"sales.csv": sheet},
        """In May, brie rose c«12.5%» to q«9,000».

Butter in June was u«19%» higher than in January.

Butter in June was c«19%» lower than in January.""",
    )


def test_a_new_price_follows_the_current_one(check):
    letter = (
        "Small box: currently £0.40, new price £0.43\nLarge box: currently £1.20, new price £1.35"
    )
    check({"letter.txt": letter}, "The large box goes up c«12.5%».\n\nThe small box fell u«7.5%».")


@pytest.mark.parametrize(
    "draft",
    [
        "The mill offers a u«20%» price reduction, with a minimum order of q«60» sacks.",
        "A u«25%» discount needs a minimum order of q«60» sacks, and the bakery orders q«48».",
        "The minimum order of q«60» sacks is c«25%» more than the bakery's q«48».",
        "The contract has a u«25%» price increase, with a minimum order of q«60» sacks.",
        "The price rises by c«15%», from q«$20» to q«$23».",
        "There is a c«15%» price increase.",
    ],
)
def test_a_change_in_money_is_not_worked_out_from_counts_alone(check, draft):
    letter = """The price of a sack will be $23 instead of $20.

The contract's minimum order is 60 sacks. Your bakery now orders 48 sacks."""
    check({"letter.md": letter}, draft)
