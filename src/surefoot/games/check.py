"""From a folder to a verdict: read it, play it, judge it."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from surefoot.games.chromium import open_browser
from surefoot.games.files import require_folder
from surefoot.games.gates import gates_of
from surefoot.games.playing.modules import ModuleScan, scan_modules
from surefoot.games.playing.schedule import Schedule
from surefoot.games.project import read_game
from surefoot.games.sources import sources, version_of
from surefoot.games.spec import read_spec
from surefoot.games.spec_lines import spec_gate, spec_lines
from surefoot.games.verdict import Gate, Verdict, none_failed, write_verdict
from surefoot.kernel.errors import BadInput

if TYPE_CHECKING:
    from playwright.async_api import Browser


async def check(folder: Path, *, browser: "Browser | None" = None) -> Verdict:
    """Runs every gate, and leaves the verdict and its screenshots in the folder."""
    require_folder(folder)
    plays = version = spec = None
    try:
        version = version_of(await asyncio.to_thread(sources, folder))
        spec = read_spec(folder)
        game = read_game(folder)
    except BadInput as error:
        static = [
            Gate(name="schema", layer="static", status="fail", evidence=str(error)),
            Gate(name="builds", layer="static", status="skipped", evidence="schema failed."),
        ]
    else:
        async with open_browser(browser) as browser:
            modules = await scan_modules(browser, game)
            plays = None if modules.faults else await Schedule(browser, game).record()
        said = f"{', '.join(['game.json', *game.project.tables.values()])}: valid."
        static = [
            Gate(name="schema", layer="static", status="pass", evidence=said),
            _builds(modules),
        ]
    gates = gates_of(static, plays)
    was_played = gates["reports"].status == "pass"
    lines = spec_lines(spec, plays if was_played else None, gates) if spec else []
    gates["spec"] = spec_gate(spec, lines, gates)
    shots = [shot for play in plays or () for shot in play.shots]
    verdict = Verdict(
        passed=none_failed(gates.values()),
        gates=list(gates.values()),
        spec=lines,
        kit=spec and spec.kit,
        screenshots=[shot.path for shot in shots],
        version=version,
    )
    await asyncio.to_thread(write_verdict, folder, verdict, shots)
    return verdict


def _builds(modules: ModuleScan) -> Gate:
    faults = " ".join([*modules.faults, *modules.missing][:8])
    said = faults or f"Modules parsed: {modules.modules}. Assets found: {modules.assets}."
    return Gate(name="builds", layer="static", status="fail" if faults else "pass", evidence=said)
