import asyncio
import json
import os
import subprocess
import sys
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pptx
import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from surefoot.attachments.extract import MAX_BYTES, Unreadable, extract, limits, process

SUFFIXES = "pdf doc docx pptx xls xlsx csv tsv html md txt epub eml msg json".split()  # noqa: SIM905
few = settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])


async def outcome(name, content):
    try:
        return await extract(name, content)
    except Unreadable as error:
        return error


async def test_every_public_document_gives_what_is_expected(public_documents):
    expected = json.loads((public_documents / "expected.json").read_bytes())
    results = await asyncio.gather(
        *(outcome(name, (public_documents / name).read_bytes()) for name in expected)
    )
    for (name, wanted), result in zip(expected.items(), results, strict=True):
        if "unreadable" in wanted:
            assert isinstance(result, Unreadable), name
            assert name in str(result) and wanted["unreadable"] in str(result)
        else:
            assert [phrase for phrase in wanted["contains"] if phrase not in result] == [], name


async def test_an_extension_may_be_in_any_letter_case():
    assert await extract("名单.CSV", "姓名,年龄\n张三,28".encode()) == "姓名 | 年龄\n张三 | 28"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "a.docx is empty"),
        (b"PK\x03\x04 and no more", "a.docx is damaged"),
        (MAX_BYTES + 1, r"a.docx is too large \(over 100 MB\)"),
    ],
)
async def test_a_refusal_names_the_file_and_the_cause(content, message):
    with pytest.raises(Unreadable, match=message):
        await extract("a.docx", bytes(content))


async def test_a_zip_bomb_is_refused_unopened():
    bomb = BytesIO()
    with ZipFile(bomb, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for part in range(9):
            archive.writestr(f"word/{part}.xml", bytes(limits.MAX_UNPACKED_BYTES // 8))
    with pytest.raises(Unreadable, match="512 MB unpacked"):
        await extract("bomb.docx", bomb.getvalue())


async def test_a_sheet_of_100_000_rows_is_read_to_its_end():
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        book.add_worksheet("Big").write_column(0, 0, range(100_000))
    text = await extract("big.xlsx", saved.getvalue())
    assert text.splitlines() == ["[sheet Big]", *map(str, range(100_000))]


async def test_a_page_that_never_closes_its_tags_is_read_to_its_end():
    assert await extract("old.html", b"<font>line<br>" * 1000) == "\n".join(["line"] * 1000)


async def test_python_files_in_the_current_folder_are_not_imported(tmp_path, monkeypatch):
    for module in ("csv", "json", "chardet", "surefoot"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit(9)")
    monkeypatch.chdir(tmp_path)
    assert await extract("a.csv", b"a,b") == "a | b"


def test_a_worker_imports_only_the_parser_that_it_needs():
    python, *arguments = process.WORKER
    command = [python, "-X", "importtime", *arguments, '".csv"']
    trace = subprocess.run(command, input="a,b", capture_output=True, text=True).stderr
    imported = {line.split()[-1] for line in trace.splitlines()}
    assert "chardet" in imported
    assert not imported & {"anydoc", "pypdfium2", "lxml", "pptx", "xlrd", "pydantic", "sqlalchemy"}


async def test_a_lone_surrogate_never_reaches_the_caller():
    mail = b"Subject: x\nContent-Type: text/plain; charset=utf-7\n\nhalf +2AA- a pair"
    assert (await extract("a.eml", mail)).endswith("half ? a pair")


@pytest.fixture
def parser_does(monkeypatch):
    """Starts real workers whose parser runs the given statement, and lists them."""
    workers = []
    start = asyncio.create_subprocess_exec

    async def start_and_list(*command, **options):
        workers.append(await start(*command, **options))
        return workers[-1]

    def parser_does(statement):
        program = (
            "import os, sys, time\n"
            "from surefoot.attachments.extract import formats, worker\n"
            f"def read(suffix, content): {statement}\n"
            "formats.read = read\n"
            "sys.exit(worker.main())"
        )
        monkeypatch.setattr(process, "WORKER", (sys.executable, "-c", program))
        monkeypatch.setattr(asyncio, "create_subprocess_exec", start_and_list)
        return workers

    return parser_does


async def test_a_native_crash_means_a_damaged_file(parser_does):
    parser_does("os.abort()")
    with pytest.raises(Unreadable, match="is damaged"):
        await extract("a.pdf", b"x")


async def test_a_missing_library_is_not_blamed_on_the_file(parser_does):
    parser_does("import no_such_parser")
    with pytest.raises(Unreadable, match=r"needs a library .*no_such_parser"):
        await extract("a.pdf", b"x")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
async def test_a_parser_cannot_take_more_memory_than_the_limit(parser_does):
    parser_does(f"bytes({limits.MAX_MEMORY_BYTES})")
    with pytest.raises(Unreadable, match="memory limit"):
        await extract("a.pdf", b"x")


async def test_a_parser_that_hangs_is_killed(parser_does, monkeypatch):
    workers = parser_does("time.sleep(60)")
    monkeypatch.setattr(process, "MAX_SECONDS", 0.2)
    with pytest.raises(Unreadable, match="took too long"):
        await extract("a.pdf", bytes(limits.MB))
    assert workers[0].returncode < 0


async def test_only_a_few_workers_run_at_once_and_cancelling_kills_them(parser_does):
    workers = parser_does("time.sleep(60)")
    tasks = [asyncio.create_task(extract("a.pdf", bytes(limits.MB))) for _ in range(10)]
    while len(workers) < limits.MAX_WORKERS:
        await asyncio.sleep(0.01)
    await asyncio.sleep(0.2)
    assert len(workers) == limits.MAX_WORKERS
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    assert all(task.cancelled() for task in tasks)
    for worker in workers:
        with pytest.raises(ProcessLookupError):
            os.kill(worker.pid, 0)


def assert_clean_text_or_unreadable(name, content):
    result = asyncio.run(outcome(name, content))
    if isinstance(result, Unreadable):
        assert str(result).startswith(name)
    else:
        assert result.strip() and b"\0" not in result.encode()


@few
@given(
    suffix=st.sampled_from(SUFFIXES) | st.text(max_size=4),
    magic=st.sampled_from([b"", b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xff\xfe"]),
    content=st.binary(min_size=1) | st.text(min_size=1).map(str.encode),
)
def test_any_bytes_under_any_name_give_text_or_unreadable(suffix, magic, content):
    assert_clean_text_or_unreadable(f"file.{suffix}", magic + content)


@few
@given(
    make=st.sampled_from([docx.Document, pptx.Presentation]),
    suffix=st.sampled_from(SUFFIXES),
    start=st.integers(4, 25_000),
    length=st.integers(1, 50_000),
)
def test_a_file_with_a_piece_cut_out_gives_text_or_unreadable(make, suffix, start, length):
    make().save(saved := BytesIO())
    content = saved.getvalue()
    assert_clean_text_or_unreadable(f"file.{suffix}", content[:start] + content[start + length :])
