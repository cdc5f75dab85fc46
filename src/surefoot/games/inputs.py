"""What a player does, and the plays that are made of it."""

import re
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    Discriminator,
    Field,
    Tag,
)

from surefoot.games.json_files import WHOLE_NUMBER, StrictModel

FPS = 60
MAX_FRAMES = 10 * 60 * FPS

_KEY = re.compile(
    r"[ -~]|Key[A-Z]|Digit\d|Numpad\d|F([1-9]|1[0-2])|Arrow(Left|Right|Up|Down)|Page(Up|Down)"
    r"|(Shift|Control|Alt|Meta)(Left|Right)?|Bracket(Left|Right)|Space|Enter|Escape|Tab|Backspace"
    r"|Delete|Insert|Home|End|Minus|Equal|Comma|Period|Slash|Backslash|Semicolon|Quote|Backquote",
    re.ASCII,
)


def _known(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise ValueError(f"{key!r} is no key. Use the browser's names: Space, ArrowLeft, KeyA, a")
    return key


KeyName = Annotated[str, AfterValidator(_known)]
Point = Annotated[list[float], Field(min_length=2, max_length=2)]
Frames = Annotated[int, Field(ge=0, le=MAX_FRAMES), WHOLE_NUMBER]


class Key(StrictModel):
    key: KeyName
    """As the browser names it: `Space`, `ArrowLeft`, `KeyA`, `a`."""
    hold: Annotated[int, Field(ge=1, le=MAX_FRAMES), WHOLE_NUMBER] = 2
    """Frames for which it stays down."""


class Tap(StrictModel):
    tap: Point


class Drag(StrictModel):
    drag: Annotated[list[Point], Field(min_length=2, max_length=100)]


class Hold(StrictModel):
    """Exactly these are down from now on, until the next such input."""

    keys: list[KeyName] = Field(default_factory=list, max_length=8)
    finger: Point | None = None


class Wait(StrictModel):
    wait: Frames


def _kind(value: Any) -> str | None:
    fields = dict(value) if isinstance(value, dict | BaseModel) else {}
    if "keys" in fields or "finger" in fields:
        return "hold"
    return next((kind for kind in ("key", "tap", "drag", "wait") if kind in fields), None)


Input = Annotated[
    Annotated[Key, Tag("key")]
    | Annotated[Tap, Tag("tap")]
    | Annotated[Drag, Tag("drag")]
    | Annotated[Hold, Tag("hold")]
    | Annotated[Wait, Tag("wait")],
    Discriminator(
        _kind,
        custom_error_type="input",
        custom_error_message="expected key, tap, drag, keys, finger or wait",
    ),
]


class Policy(StrictModel):
    """Picks among the `actions` in the state, until the game ends or the frames are used up."""

    policy: Literal["business", "random"]
    frames: Frames


class Player(StrictModel):
    """Reads the state and gives inputs, until the game ends or the frames are used up."""

    player: Annotated[str, Field(min_length=1)]
    """An ES module with no imports, whose default export is `(state, frame) => input or null`."""
    frames: Frames = 2 * 60 * FPS


def _kind_of_play(value: Any) -> str:
    if not isinstance(value, dict | BaseModel):
        return "inputs"
    return "player" if "player" in dict(value) else "policy"


Play = Annotated[
    Annotated[list[Input], Field(max_length=2000), Tag("inputs")]
    | Annotated[Policy, Tag("policy")]
    | Annotated[Player, Tag("player")],
    Discriminator(_kind_of_play),
]


def points(step: Input) -> list[Point]:
    match step:
        case Tap(tap=point) | Hold(finger=list() as point):
            return [point]
        case Drag(drag=corners):
            return corners
        case _:
            return []


def keys(step: Input) -> list[str]:
    return [step.key] if isinstance(step, Key) else step.keys if isinstance(step, Hold) else []
