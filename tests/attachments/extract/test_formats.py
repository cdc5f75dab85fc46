import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import docx
import openpyxl
import pytest


@pytest.mark.parametrize(
    "content",
    [
        "<html><table><tr><td>姓名<td>年龄<tr><td>张三<td>28</table>".encode("gbk"),
        "\ufeff <table><tr><td>姓名<td>年龄<tr><td>张三<td>28</table>",
        "姓名\t年龄\r\n张三\t28\r\n".encode("utf-16"),
    ],
)
def test_an_xls_may_really_be_a_web_page_or_tabbed_text(read, content):
    assert read("export.xls", content) == "姓名 | 年龄\n张三 | 28"


@pytest.mark.parametrize("name", ["a.xls", "a.csv", "no-extension"])
def test_a_workbook_is_read_whatever_it_is_called(read, name):
    book = openpyxl.Workbook()
    book.active.append(["a", 1])
    assert read(name, book) == "[sheet Sheet]\na | 1"


def test_a_doc_may_really_be_docx_rtf_or_a_saved_web_page(read):
    document = docx.Document()
    document.add_paragraph("Hello")
    assert read("a.doc", document) == "Hello"
    assert read("a.doc", rb"{\rtf1\ansi Hello\par}") == "Hello"
    assert read("a.doc", "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Hello</p>") == "Hello"


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.doc", "a.xlsx", "a.epub", "a.msg", "a.eml"])
def test_plain_text_under_the_name_of_a_document_is_damage(refusal, name):
    assert "damaged" in refusal(name, "404 Not Found")


@pytest.mark.parametrize("name", ["photo.jpg", "photo.txt", "scan.pdf"])
def test_a_picture_is_left_to_ocr_whatever_it_is_called(read, picture, name):
    assert read(name, picture) == "[no text layer]"


def test_binary_files_are_refused_as_what_they_are(refusal):
    with ZipFile(saved := BytesIO(), "w") as archive:
        archive.writestr("a.txt", "hello")
    assert "is an image" in refusal("photo.heic", b"\0\0\0\x18ftypheic")
    assert "is damaged" in refusal("photo.png", b"not a picture")
    assert "is an archive" in refusal("all.rar", b"Rar!\x1a\x07\0")
    assert "unsupported" in refusal("all.jar", saved.getvalue())
    assert "unsupported" in refusal("python", Path(sys.executable).read_bytes()[:9000])
    assert "unsupported" in refusal("a.bin", b"\0\0\0\1data\0")
