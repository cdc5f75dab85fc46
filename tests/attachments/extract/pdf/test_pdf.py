import pytest


def test_500_pages_each_get_their_mark(read, pdf, at):
    text = read("a.pdf", pdf.save(*(at(50, 700, f"Text {n}") for n in range(1, 501))))
    assert text == "\n".join(f"[page {n}]\nText {n}" for n in range(1, 501))


def test_blank_pages_are_empty_and_half_a_file_is_damaged(refusal, pdf, at):
    assert "is empty" in refusal("a.pdf", pdf.save("", "1 g 0 0 600 800 re f"))
    assert "damaged" in refusal("a.pdf", pdf.save(at(50, 700, "One"))[:200])


def test_too_many_pages_are_refused(refusal, pdf, shrink):
    shrink("pdf.read.MAX_PAGES", 2)
    assert "pages). Split it" in refusal("a.pdf", pdf.save("", "", ""))


def test_an_embedded_file_is_named_as_not_read(pdf, at):
    file = pdf.add(f"/Type/Filespec/F(stock.csv)/EF<</F {pdf.add('', 'a,b')}>>")
    pdf.catalog = f"/Names<</EmbeddedFiles<</Names[(stock.csv){file}]>>>>"
    assert pdf.text(at(50, 700, "One")) == "[embedded file stock.csv, not read]\n[page 1]\nOne"


@pytest.mark.parametrize("dynamic", ["true", "false"])
def test_a_form_that_is_only_xfa_is_named_as_not_read(pdf, at, dynamic):
    pdf.catalog = f"/NeedsRendering {dynamic}/AcroForm<</Fields[]/XFA {pdf.add('', '<xdp/>')}>>"
    assert pdf.text(at(50, 700, "Please wait")) == "[XFA form, not read]\n[page 1]\nPlease wait"


@pytest.mark.parametrize(
    "page",
    [
        "BT/F 0 Tf 50 600 Td(none)Tj ET",
        "BT/F 10 Tf 0 0 0 0 50 600 Tm(flat)Tj ET",
        f"BT/F 10 Tf {'9' * 38}.0 0 0 {'9' * 38}.0 50 600 Tm(vast)Tj ET",
        "BT/Missing 10 Tf 50 600 Td(lost)Tj ET 5 5 l S 1 1 m f 0 0 0 0 re B /Missing Do",
    ],
)
def test_nonsense_in_a_page_leaves_its_other_text_readable(pdf, at, page):
    assert "Sound words" in pdf.text(at(50, 700, "Sound words") + page)
