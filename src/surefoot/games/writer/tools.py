"""The writer's tools."""

import json
from functools import cache
from typing import Any

from surefoot.attachments.pictures import picture_of
from surefoot.games import tables
from surefoot.games.host import built_files
from surefoot.games.inputs import Play
from surefoot.games.json_files import parse
from surefoot.games.kits import KITS
from surefoot.games.playing import plays
from surefoot.games.verdict import CONTACT_SHEET
from surefoot.games.writer.draft import Draft
from surefoot.games.writer.kit_games import put_kit, takes_kit
from surefoot.games.writer.placeholder_art import Placeholder, make_placeholder
from surefoot.games.writer.prompts import prompt
from surefoot.games.writer.rounds import check_version
from surefoot.kernel.errors import BadInput, ToolError
from surefoot.kernel.run import Run
from surefoot.kernel.spill import page
from surefoot.kernel.tool import tool
from surefoot.text.search import search
from surefoot.tools.file_risks import write_risk
from surefoot.tools.files import fs_edit_file, fs_list_dir, fs_write_file, read_tool


@tool(effect="read")
def search_docs(run: Run, query: str) -> str:
    """Search Phaser 4's own guides, by a few English keywords."""
    hits = search(_guides(), query)
    return page(run, "\n\n".join(f"[{hit.file}]\n{hit.text}" for hit in hits)) or "[No match.]"


@tool(effect="write", idempotent=True)
def set_table(run: Run, path: str, rows: dict[str, float] | tables.Table) -> str:
    """Write a table as {"price": {"value": 4, "min": 1, "max": 9}}, or tune it as {"price": 5}."""
    if isinstance(rows, tables.Table):
        tables.set_table(run.workspace, path, rows)
    else:
        tables.set_values(run.workspace, path, rows)
    return f'Wrote {path}. The game sees it if game.json lists it under "tables".'


@tool(effect="write", idempotent=True)
def make_asset(run: Run, path: str, look: Placeholder) -> str:
    """Draw a placeholder PNG, with a look such as {"shape": "star", "color": "#ffcc00"}."""
    make_placeholder(run.workspace, path, look)
    return f"Wrote {path}, {look.width} by {look.height} pixels."


set_table.risk = make_asset.risk = write_risk


@tool(effect="write", idempotent=True)
def use_kit(run: Run, kit: str, settings: dict[str, Any] | None = None) -> str:
    """Replace the game's files with a kit's. Call it with no settings to get the kit's form."""
    if not takes_kit(Draft.of(run)):
        raise ToolError("Refused: this game has code of its own. Change that.")
    if kit not in KITS:
        raise ToolError(f"No kit is named {kit}. Use {', '.join(KITS)}.")
    form = prompt("kit_form", schema=json.dumps(KITS[kit].model_json_schema(), ensure_ascii=False))
    if not settings:
        return form
    try:
        filled = parse(KITS[kit], json.dumps(settings), "settings")
    except BadInput as error:
        raise ToolError(f"{error}\n{form}") from None
    put_kit(run, filled)
    return prompt("kit_used", paths=sorted(filled.files()))


@tool(effect="read")
async def play(run: Run, inputs: Play) -> str:
    """Play a list of inputs, or a player, from the start. Get the last state and a screenshot."""
    recording = await plays.play(run.workspace, inputs)
    report, faults = recording.report, recording.errors
    if recording.hung:
        faults.append(f"The game hung: {recording.hung}.")
    if not report.booted:
        faults.append("The first scene never came up.")
    if report.malformed:
        faults.append(f"{recording.place(report.malformed.frame)}: {report.malformed.what}.")
    if recording.shots:
        run.image = await picture_of(recording.shots[-1].png)
    state = json.dumps(report.state, ensure_ascii=False)
    return page(run, prompt("played", faults=faults, frame=report.frame, state=state))


@tool(effect="write", idempotent=True)
async def check(run: Run) -> str:
    """Run every gate on the game, and get the evidence for those that fail."""
    verdict = await check_version(run)
    if (sheet := run.workspace / CONTACT_SHEET).is_file():
        run.image = await picture_of(sheet.read_bytes())
    return page(run, prompt("verdict", verdict=verdict))


@cache
def _guides() -> dict[str, str]:
    return {
        path: text.decode() for path, text in built_files("guides").items() if path.endswith(".md")
    }


async def _not_text(path: str, _: bytes) -> str:
    raise ToolError(f"{path} is not text. To see the game, use play.")


TOOLS = (
    fs_list_dir,
    read_tool(_not_text),
    fs_write_file,
    fs_edit_file,
    search_docs,
    use_kit,
    set_table,
    make_asset,
    play,
    check,
)
WRITING = {each.name for each in (fs_write_file, fs_edit_file, set_table, make_asset)}
"""Those that change the file at their `path`."""
