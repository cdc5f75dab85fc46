"""Tickets are Markdown files in the workspace, which people and agents edit too."""

import re
from collections import defaultdict
from pathlib import Path
from posixpath import normpath

from surefoot.workflows.manifests.resources import WorkspaceSpec

UNASSIGNED = "__UNASSIGNED__"
"""The file of an item that has none."""

EVIDENCE_CHARS = 3000
"""Of the end of an output."""

_ACTIVE = ("FAILED", "OPEN", "")
_STEM_CHARS = 50  # A file's name holds 255 bytes, and a character takes up to four.
_TICKET = """# {step} failed on {file}

**Status**: FAILED
**QA Document**: `{document}`

Set the status to FIXED, or delete this file, once the cause is gone.

{evidence}
"""


def documents(target: Path) -> list[Path]:
    found = [target] if target.is_file() else sorted(target.rglob("*.md"))
    return [file for file in found if file.is_file() and file.name.lower() != "readme.md"]


def active_tickets(place: WorkspaceSpec) -> dict[str, list[str]]:
    """By the file that they are about."""
    found, folder = defaultdict[str, list[str]](list), Path(place.work_dir)
    for ticket in documents(folder / place.ticket_dir) if place.ticket_dir else ():
        try:
            text = ticket.read_text(errors="replace")
        except FileNotFoundError:  # Another item's step has just closed it.
            continue
        if _field("Status", text).upper() in _ACTIVE:
            about = normpath(_field("QA Document", text) or UNASSIGNED)
            found[about].append(ticket.relative_to(folder).as_posix())
    return found


def file_ticket(place: WorkspaceSpec, run: str, step: str, file: str, evidence: str) -> str:
    """Named after the run, so that filing it again after a crash makes no second one."""
    stem = Path(file).stem[:_STEM_CHARS]
    ticket = Path(place.work_dir, place.ticket_dir, f"{stem}-{run}.md")
    ticket.parent.mkdir(parents=True, exist_ok=True)
    document = "" if file == UNASSIGNED else file
    quoted = "\n".join(f"    {line}" for line in evidence.splitlines())
    ticket.write_text(_TICKET.format(step=step, file=file, document=document, evidence=quoted))
    return ticket.relative_to(place.work_dir).as_posix()


def _field(name: str, text: str) -> str:
    found = re.search(rf"^\*\*{name}\*\*:(.*)", text, re.MULTILINE)
    return found[1].strip().strip("`") if found else ""
