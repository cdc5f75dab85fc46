"""The writer: the agent of a run that was asked for a game."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from surefoot.agents.run_kind import RunKind
from surefoot.feature.protocol import OpenFeature
from surefoot.games.writer.draft import Draft
from surefoot.games.writer.guarantees import GatesPass, OnlySourcesChange
from surefoot.games.writer.prompts import prompt
from surefoot.games.writer.request import LABEL, GameRequest
from surefoot.games.writer.stand_in import kit_summaries
from surefoot.games.writer.tools import TOOLS
from surefoot.kernel.agent import Agent
from surefoot.store.records import Lineage


async def _writer(lineage: Lineage, by_name: Callable[[], Agent]) -> Agent:
    request = GameRequest.of(lineage.started)
    return Agent(
        name=LABEL,
        prompt=prompt("writer", kits=kit_summaries()),
        tools=TOOLS,
        guarantees=[OnlySourcesChange(), GatesPass()],
        max_turns=request.max_turns,
        max_total_tokens=request.max_total_tokens,
        max_cost_usd=request.max_cost_usd,
        max_seconds=request.max_seconds,
    )


async def _draft_folder(lineage: Lineage) -> Path:
    draft = Draft(lineage.workspace)
    await asyncio.to_thread(draft.open)
    return draft.folder


class OpenGames(OpenFeature):
    run_kinds = (
        RunKind(
            label=LABEL,
            top_agent=LABEL,
            build=_writer,
            folder=_draft_folder,
            works_in_draft=True,
            works_alone=True,
            max_cost_usd=lambda started: GameRequest.of(started).max_cost_usd,
        ),
    )
