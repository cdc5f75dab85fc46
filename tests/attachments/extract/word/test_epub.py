import pytest

LISTING = """<package><metadata><title>Prices</title></metadata>
    <manifest><item id="a" href="text/a%20b.xhtml"/><item id="b" href="b.xhtml"/></manifest>
    <spine><itemref idref="b"/><itemref idref="a"/></spine></package>"""
BOOK = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container><rootfile full-path="book/list.opf"/></container>',
    "book/list.opf": LISTING,
    "book/all.css": ".old { text-decoration: line-through } .up { vertical-align: super }",
    "book/b.xhtml": "<html><head><title/><script/></head><body><p>First</p></body></html>",
    "book/text/a b.xhtml": """<?xml version="1.0"?><html><head><title>Two</title>
        <link rel="stylesheet" href="../all.css"/></head>
        <body><p>
        <i class="up"/><i class="old">12</i>15<br/>10<i class="up">6</i></p></body></html>""",
}


@pytest.fixture
def book(zipped):
    return lambda **changes: zipped({name: part for name, part in (BOOK | changes).items() if part})


def test_chapters_are_read_in_order_with_their_style_sheets(read, book):
    assert read("a.epub", book()) == "# Prices\nFirst\n~~12~~15\n10^6"


def test_a_missing_chapter_is_marked(read, book):
    assert "[missing chapter, not read]" in read("a.epub", book(**{"book/b.xhtml": None}))


def test_a_book_whose_chapters_are_locked_is_refused(refusal, book):
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="book/b.xhtml"/></e>'}
    assert "encrypted" in refusal("a.epub", book(**lock))
