"""Players that read the state and pick one of the actions that it offers."""

from collections.abc import Callable
from random import Random

from pydantic import RootModel

from surefoot.games.inputs import Input
from surefoot.games.json_files import as_json, parse
from surefoot.games.screenshots import State

REACTION_FRAMES = 16
"""Frames between a policy's moves. With the move itself, that makes three taps a second."""
LOW_STOCK = 2


class Actions(RootModel[dict[str, Input]]):
    """What a player can do now. A name is a verb, and after a colon anything: `serve:2`."""


def offered_actions(state: State | None) -> dict[str, Input]:
    return parse(Actions, as_json((state or {}).get("actions", {})).decode(), "state.actions").root


def _business(state: State, names: list[str], _: Random) -> str | None:
    stock = state.get("stock")
    stocked = isinstance(stock, int | float) and stock >= LOW_STOCK
    verbs = ("serve", "make", "upgrade") if stocked else ("serve", "make", "buy", "upgrade")
    return next((name for verb in verbs for name in names if name.split(":")[0] == verb), None)


def _random(_: State, names: list[str], random: Random) -> str | None:
    return random.choice([*names, None])


POLICIES: dict[str, Callable[[State, list[str], Random], str | None]] = {
    "business": _business,
    "random": _random,
}
