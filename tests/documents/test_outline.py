import pytest

from surefoot.attachments.source import Source
from surefoot.documents.outline import (
    Subject,
    lacks_title,
    subject_of,
    title_of,
    usable_title,
    with_title,
    with_topics,
    without_narrow_title,
    without_repeated_headings,
)
from surefoot.documents.translations import CHINESE, ENGLISH
from surefoot.tables.table import tables_of


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("From: a@example.com\nTo: b@example.com\nSubject: Re: Ferry fares\n\nHi", "Ferry fares"),
        ("From: a@example.com\n\nHi", "My file"),
        (
            "[sheet Sheet1]\nRegion | Units | Revenue\nNorth | 3 | 90\nSouth | 4 | 70",
            "Revenue by region",
        ),
        ("姓名 | 部门\n张三 | 销售\n李四 | 财务", "姓名与部门"),
        ("[page 1]\nMay 5, 2023\nCHAPTER 1\nHarbour dues\nThey rose.", "Harbour dues"),
        ("[slide 1]\n## Title Slide\n[slide 2]\n## Harbour dues", "Harbour dues"),
        ("To Whom it May Concern:\nThey rose", "My file"),
    ],
)
def test_a_files_topic_is_what_it_says_that_it_is_about(text, topic):
    assert subject_of("my-file.txt", text, tables_of(Source("my-file.txt", text))).topic == topic


def test_the_title_of_several_files_reads_as_one():
    subjects = [Subject("", topic, []) for topic in ("Ferries", "Report", "Fruit", "Loans", "Dues")]
    assert title_of(subjects[:4], ENGLISH) == "Ferries, Fruit and Loans"
    assert title_of(subjects, ENGLISH) == "Ferries, Fruit and other topics"
    assert title_of([Subject("", topic, []) for topic in ("预算", "招聘")], CHINESE) == "预算与招聘"


@pytest.mark.parametrize(
    ("place", "heading"),
    [
        ("", "Dues"),
        (", sheet Returns", "Returns"),
        (", sheet Sheet1", "Dues"),
        (", page 3", "Dues"),
    ],
)
def test_a_heading_that_names_a_file_becomes_its_sheet_or_its_topic(place, heading):
    assert with_topics(f"## big.xlsx{place}", [Subject("big.xlsx", "Dues", [])]) == f"## {heading}"


def test_a_heading_does_not_repeat_the_title():
    titled = with_title("Hello.\n\n## Dues\n\nThey rose.\n\n## Fares\n\nThey fell.", "Dues")
    assert (
        without_repeated_headings(titled)
        == "# Dues\n\nHello.\n\nThey rose.\n\n## Fares\n\nThey fell."
    )


def test_headings_named_after_the_files_become_topics_and_a_lone_one_may_be_a_topic():
    files = [Subject("meeting-notes.docx", "Oven repair", []), Subject("sales.csv", "Revenue", [])]
    assert with_topics("## Meeting Notes\n## Sales Data", files) == "## Oven repair\n## Revenue"
    assert with_topics("## The oven\n## Sales", files) == "## The oven\n## Sales"


@pytest.mark.parametrize(
    ("suggested", "title"),
    [
        ('"Bakery sales and the oven in February 2023"', "Bakery sales and the oven"),
        ("Title: Bakery sales, Q3 2023", "Bakery sales"),
        ("Bakery sales rise 27%", "Bakery sales rise 27%"),
        ("2023 bakery sales", ""),
        ("Bakery sales: " + "Oven repair, " * 7 + "Flour", "Bakery sales"),
    ],
)
def test_a_suggested_title_brings_no_number_of_its_own(suggested, title):
    assert usable_title(suggested, "The bakery's sales rose 27%, and the oven broke.") == title


def test_one_files_topic_is_no_title_for_several():
    files = [Subject("a.md", "Oven", []), Subject("b.md", "Flour", [])]
    assert lacks_title(without_narrow_title("# Oven\n\nIt broke.\n\n## Flour\n\nIt rose.", files))
    assert not lacks_title(without_narrow_title("# Bakery\n\nBusy.\n\n## Flour\n\nIt rose.", files))
