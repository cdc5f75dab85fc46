"""An Office file as a PDF, by a LibreOffice that sees nothing of the user's."""

import asyncio
import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from surefoot.documents.preview.links import save_unlinked
from surefoot.documents.preview.process import MAX_PROCESSES, output_of
from surefoot.kernel.errors import SurefootError
from surefoot.settings.environment import data_folder
from surefoot.tools import sandbox

MAX_PAGES = 200

FILTERS = {".docx": "writer_pdf_Export", ".pptx": "impress_pdf_Export", ".xlsx": "calc_pdf_Export"}

_SETTINGS = Path(__file__).with_name("registrymodifications.xcu")
_ON_MACOS = "/Applications/LibreOffice.app/Contents/MacOS"
_conversions = asyncio.Semaphore(MAX_PROCESSES)


def find_libreoffice() -> str | None:
    return shutil.which("soffice") or shutil.which("soffice", path=_ON_MACOS)


async def to_pdf(program: str, name: str, content: bytes) -> bytes:
    """With one page more than `MAX_PAGES` at most, which tells that there are more."""
    async with _conversions:
        with TemporaryDirectory(prefix="surefoot-preview-") as scratch:
            folder = Path(scratch).resolve()
            variables = {"PATH": os.defpath, "HOME": scratch, "TMPDIR": scratch, "LANG": "C.UTF-8"}
            command = await asyncio.to_thread(_prepare, program, folder, name, content)
            confined = await asyncio.to_thread(_confined, command, folder, variables)
            await output_of("LibreOffice", confined, folder, variables)
            if not (pdf := folder / "file.pdf").is_file() or pdf.is_symlink():
                raise SurefootError(f"LibreOffice could not open {name}.")
            return await asyncio.to_thread(pdf.read_bytes)


async def check_libreoffice() -> str:
    """It is tried on a document, since it also starts without the part that opens one."""
    from surefoot.documents.render import render

    fix = "The web app shows real pages with it. Install it, as with `apt install libreoffice`."
    if not (program := find_libreoffice()):
        raise SurefootError(f"soffice is not on PATH. {fix}")
    sample = await asyncio.to_thread(render, "A trial.", ".docx")
    try:
        await to_pdf(program, "trial.docx", sample.content)
    except SurefootError as error:
        raise SurefootError(f"{error} {fix}") from None
    return f"{program} converts a document."


def _prepare(program: str, folder: Path, name: str, content: bytes) -> list[str]:
    """Fills the folder, and gives the command that works in it."""
    (profile := folder / "profile" / "user").mkdir(parents=True)
    shutil.copyfile(_SETTINGS, profile / _SETTINGS.name)
    suffix = Path(name).suffix.lower()
    save_unlinked(name, content, file := folder / f"file{suffix}")
    options = json.dumps({"PageRange": {"type": "string", "value": f"1-{MAX_PAGES + 1}"}})
    return [
        *(program, f"-env:UserInstallation={profile.parent.as_uri()}", "--headless", "--norestore"),
        *("--convert-to", f"pdf:{FILTERS[suffix]}:{options}", file.name),
    ]


def _confined(command: list[str], folder: Path, variables: dict[str, str]) -> list[str]:
    if sandbox.unavailable():
        return command
    offline = sandbox.Sandbox(
        folder, data_folder(), writable=[folder], network=False, disposable=True
    )
    return offline.around(command, folder, variables)
