import json
import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pptx
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from server.served import Served
from support import heard

MB = 2**20
SUFFIXES = "pdf doc docx pptx xls xlsx csv tsv html md txt epub eml msg json".split()  # noqa: SIM905
few = settings(max_examples=15)


@pytest.fixture(scope="module")
def post(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("data")) as served:
        yield lambda name, data: served.api.post("/extract", params={"name": name}, content=data)


def text_of(response):
    assert response.status_code == 200, response.text
    return response.text


def reason_of(response):
    assert response.status_code == 400, response.text
    return response.json()["detail"]


def test_every_public_document_gives_what_is_expected(post, public_documents):
    for name, wanted in json.loads((public_documents / "expected.json").read_bytes()).items():
        response = post(name, (public_documents / name).read_bytes())
        if wanted.get("unreadable") == "scanned":
            assert "[read by OCR" in text_of(response)
        elif "unreadable" in wanted:
            assert name in reason_of(response) and wanted["unreadable"] in reason_of(response)
        else:
            text = text_of(response)
            assert [phrase for phrase in wanted["contains"] if phrase not in text] == [], name


def test_every_known_misread_is_read_right(post, public_documents):
    folder = public_documents.with_name("misreads")
    for case in json.loads((folder / "expected.json").read_bytes()):
        if case.get("kind") != "write":
            text = " ".join(
                text_of(post(case["file"], (folder / case["file"]).read_bytes())).split()
            )
            assert [x for x in case.get("must_contain", ()) if x not in text] == [], text
            assert [x for x in case.get("must_not_contain", ()) if x in text] == [], text
            assert re.search(".*".join(map(re.escape, case.get("in_order", ()))), text), text


def test_an_extension_may_be_in_any_letter_case(post):
    assert text_of(post("名单.CSV", "姓名,年龄\n张三,28")) == "姓名 | 年龄\n张三 | 28"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "a.docx is empty"),
        (b"PK\x03\x04 and no more", "a.docx is damaged"),
        (100 * MB + 1, "a.docx is too large (over 100 MB)"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(post, content, message):
    assert message in reason_of(post("a.docx", bytes(content)))


def test_a_zip_bomb_is_refused_unopened(post):
    with ZipFile(bomb := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for part in range(9):
            archive.writestr(f"word/{part}.xml", b"Unpacking this would show it to be damaged.")
        for part in archive.infolist():
            part.file_size = 64 * MB
    assert "512 MB unpacked" in reason_of(post("bomb.docx", bomb.getvalue()))


def test_a_sheet_of_100_000_rows_is_read_to_its_end(post):
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        book.add_worksheet("Big").write_column(0, 0, range(100_000))
    text = text_of(post("big.xlsx", saved.getvalue()))
    assert text.splitlines() == ["[sheet Big]", *map(str, range(100_000))]


def test_a_page_that_never_closes_its_tags_is_read_to_its_end(post):
    assert text_of(post("old.html", b"<font>line<br>" * 1000)) == "\n".join(["line"] * 1000)


async def test_python_files_in_the_current_folder_are_not_imported(start, workspace):
    for module in ("csv", "json", "chardet", "surefoot"):
        (workspace / f"{module}.py").write_text("raise SystemExit(9)")
    (workspace / "a.csv").write_text("a,é", "utf-8")
    harness, model = await start(["Read."])
    await harness.run("Read it.", attachments=["a.csv"], agent="general")
    assert "a | é" in heard(model.requests[0])


def test_a_lone_surrogate_never_reaches_the_caller(post):
    mail = b"Subject: x\nContent-Type: text/plain; charset=utf-7\n\nhalf +2AA- a pair"
    assert text_of(post("a.eml", mail)).endswith("half ? a pair")


def assert_clean_text_or_a_reason(response):
    if response.is_error:
        assert reason_of(response).startswith("file.")
    else:
        assert response.text.strip() and b"\0" not in response.content


@few
@given(
    suffix=st.sampled_from(SUFFIXES)
    | st.text(st.characters(codec="utf-8", exclude_characters="/\\"), max_size=4),
    magic=st.sampled_from([b"", b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xff\xfe"]),
    content=st.binary(min_size=1) | st.text(min_size=1).map(str.encode),
)
def test_any_bytes_under_any_name_give_text_or_a_reason(post, suffix, magic, content):
    assert_clean_text_or_a_reason(post(f"file.{suffix}", magic + content))


@few
@given(
    make=st.sampled_from([docx.Document, pptx.Presentation]),
    suffix=st.sampled_from(SUFFIXES),
    start=st.integers(4, 25_000),
    length=st.integers(1, 50_000),
)
def test_a_file_with_a_piece_cut_out_gives_text_or_a_reason(post, make, suffix, start, length):
    make().save(saved := BytesIO())
    rest = saved.getvalue()[:start] + saved.getvalue()[start + length :]
    assert_clean_text_or_a_reason(post(f"file.{suffix}", rest))
