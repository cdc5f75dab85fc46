"""Scans and photos in a job."""

import os
import signal
import sys
from io import BytesIO
from pathlib import Path

import docx
import pytest
from documents.scripts import chain
from forked import Forked
from PIL import Image, ImageDraw, ImageFont
from support import asked, heard, wait_for

from surefoot.attachments.extract import process
from surefoot.attachments.extract.reading import extract
from surefoot.testing import LoopbackProvider, call


def page(text):
    picture = Image.new("RGB", (700, 160), "white")
    ImageDraw.Draw(picture).text((30, 50), text, "black", ImageFont.load_default(36))
    return picture


def scan(path, *texts):
    first, *others = map(page, texts)
    first.save(
        path, **({"save_all": True, "append_images": others, "resolution": 200} if others else {})
    )
    return path


@pytest.fixture
def ocr_does(monkeypatch):
    """Real workers, whose OCR is this expression of the page's picture."""

    def ocr_does(expression):
        program = (
            "import os, sys, types\n"
            "from surefoot.attachments.extract import ocr, worker\n"
            f"ocr.read = types.SimpleNamespace(read=lambda picture: {expression})\n"
            "worker.main()"
        )
        monkeypatch.setattr(process, "WORKER", (sys.executable, "-c", program))

    return ocr_does


async def test_a_photo_is_read_and_its_figures_support_the_document(start, tmp_path, workspace):
    told = "The ferry carried 4,217 passengers."
    write = call("write_document", path="a.md", markdown=f"# Ferry\n\n{told} It cost $930.")
    harness, model = await start(chain(material=told, writer=[write, "Done."]))
    await harness.run(attachments=[scan(tmp_path / "note.jpg", told)], choose="Markdown")

    assert f"File note.jpg:\n[read by OCR]\n{told}" in heard(asked(model, "material")[0])
    assert f"{told} It cost $930 [unverified]." in (workspace / "a.md").read_text()


def test_after_a_kill_ocr_goes_on_from_the_page_that_it_was_on(cli, tmp_path, monkeypatch):
    lines = [f"Berth {n} costs ${n * 111} a night." for n in range(1, 9)]
    with LoopbackProvider(lambda _: "Done.") as server:
        monkeypatch.setenv("SUREFOOT_MODEL", "anthropic/claude-sonnet-5-5")
        monkeypatch.setenv("SUREFOOT_BASE_URL", server.url)
        monkeypatch.setenv("SUREFOOT_API_KEY", "dummy")
        said, file = tmp_path / "stderr", scan(tmp_path / "dues.pdf", *lines)
        arguments = ["run", "Read it.", "--agent", "general", "-a", file]
        first = Forked(arguments, stdout=tmp_path / "stdout", stderr=said)
        try:
            wait_for(lambda: "Reading dues.pdf by OCR: page 3 of 8" in said.read_text())
        finally:
            os.kill(first.pid, signal.SIGKILL)
            first.wait(60)
        resumed = cli("resume")

    assert "page 1 of 8" not in resumed.stderr and "page 2 of 8" not in resumed.stderr
    assert all(line in heard(server.requests[-1]) for line in lines)
    assert not [*(Path.home() / ".cache/surefoot/ocr").iterdir()]


def test_extract_shows_its_progress_apart_from_the_text(cli, tmp_path):
    done = cli("extract", scan(tmp_path / "fax.tiff", "Total 410", "Total 520"))
    assert done.stdout == "[page 1]\n[read by OCR]\nTotal 410\n[page 2]\n[read by OCR]\nTotal 520\n"
    assert "Reading fax.tiff by OCR: page 2 of 2" in done.stderr


async def test_a_page_that_crashes_ocr_and_one_in_doubt_are_warned_of(start, tmp_path, ocr_does):
    is_blank = "picture.convert('L').getextrema()[0] > 200"
    ocr_does(f"os.abort() if {is_blank} else '[read by OCR, with low confidence]\\nTotal 41O'")
    harness, _ = await start(lambda _: "Done.")
    file = scan(tmp_path / "fax.tiff", "one", "", "three")
    result = await harness.run("Read it.", agent="general", attachments=[file])

    assert result.warnings == [
        "fax.tiff has no text layer (scanned?) on page 2, so that much was not read.",
        "OCR read fax.tiff (pages 1, 3) with low confidence. "
        "Check its figures against the original.",
    ]


async def test_a_document_that_holds_only_a_scan_is_read_from_it(tmp_path, ocr_does):
    ocr_does("f'{picture.width} wide'")
    document = docx.Document()
    document.add_picture(str(scan(tmp_path / "page.png", "Total 410")))
    document.sections[0].header.paragraphs[0].text = "Quotation 7"
    document.save(saved := BytesIO())
    text = await extract("a.docx", saved.getvalue())
    assert text == "[header: Quotation 7]\n\n[file image1.png]\n700 wide"
