from io import BytesIO

import docx


def test_a_document_keeps_its_structure_and_drops_its_styling(read):
    document = docx.Document()
    document.add_heading("计划", 1)
    paragraph = document.add_paragraph("注意：")
    paragraph.add_run("file_name").bold = True
    paragraph.add_run("old").font.strike = True
    for item in ("first", "second"):
        document.add_paragraph(item, "List Number")
    left, right = document.add_table(2, 2).rows[0].cells
    left.text, right.text = "a", "b\nc"
    text = "# 计划\n注意：file_name~~old~~\n1. first\n2. second\na | b c"
    assert read("a.docx", document) == text


def test_a_document_without_text_is_empty_or_scanned(refusal, picture):
    document = docx.Document()
    assert "is empty" in refusal("a.docx", document)
    document.add_picture(BytesIO(picture))
    assert "scanned" in refusal("a.docx", document)
