from io import BytesIO

import pypdfium2 as pdfium
import pytest


@pytest.fixture
def pdf(picture):
    """Each page is its text. One that starts with "scan:" is covered by a picture as well."""

    def pdf(*pages):
        document = pdfium.PdfDocument.new()
        for text in pages:
            page = document.new_page(600, 800)
            if text.startswith("scan:"):
                image = pdfium.PdfImage.new(document)
                image.load_jpeg(BytesIO(picture), inline=True)
                image.set_matrix(pdfium.PdfMatrix().scale(600, 800))
                page.insert_obj(image)
            for row, line in enumerate(text.removeprefix("scan:").splitlines()):
                write(page, line, 700 - 14 * row)
            page.gen_content()
        document.save(saved := BytesIO())
        return saved.getvalue()

    return pdf


def write(page, line, height):
    raw = pdfium.raw
    text = raw.FPDFPageObj_NewTextObj(page.pdf, b"Helvetica", 12)
    raw.FPDFText_SetText(text, (raw.FPDF_WCHAR * (len(line) + 1))(*map(ord, line)))
    raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 50, height)
    raw.FPDFPage_InsertObject(page, text)


def test_500_pages_each_get_their_mark(read, pdf):
    text = read("a.pdf", pdf(*(f"Text {n}" for n in range(1, 501))))
    assert text == "\n".join(f"[page {n}]\nText {n}" for n in range(1, 501))


def test_a_partly_scanned_file_names_the_scanned_pages_and_not_the_blank_ones(read, pdf):
    assert read("a.pdf", pdf("One", "scan:", "scan:", "", "Five", "scan:")) == (
        "[no text layer (scanned?) on pages 2-3, 6]\n[page 1]\nOne\n[page 5]\nFive"
    )


def test_a_scanners_stamp_is_no_text_layer(refusal, pdf):
    assert "scanned" in refusal("a.pdf", pdf("scan:Scanned by PhoneScan", "scan:2"))


def test_a_scan_that_has_been_through_ocr_is_read(read, pdf):
    line = "These words were recognised in the picture."
    assert read("a.pdf", pdf(f"scan:{line}")) == f"[page 1]\n{line}"


def test_blank_pages_are_empty_and_half_a_file_is_damaged(refusal, pdf):
    assert "is empty" in refusal("a.pdf", pdf("", ""))
    assert "damaged" in refusal("a.pdf", pdf("One")[:200])


def test_wrapped_sentences_are_joined_and_table_rows_are_not(read, pdf):
    text = read("a.pdf", pdf("This sentence runs on to\nthe next line.\napples 3 kg\npears 5 kg"))
    assert text == "[page 1]\nThis sentence runs on to the next line.\napples 3 kg\npears 5 kg"


def test_too_many_pages_are_refused(refusal, pdf, shrink):
    shrink("pdf.read.MAX_PAGES", 2)
    assert "pages). Split it" in refusal("a.pdf", pdf("One", "Two", "Three"))
