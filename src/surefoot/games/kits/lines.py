"""The lines of a filled form's spec."""

from collections.abc import Iterable
from string import Formatter
from typing import Any

from surefoot.games.kits.kit import Kit, Piece
from surefoot.games.kits.sentences import SENTENCES
from surefoot.games.spec import Control, Ending, Rule, Spec, Thing

Named = Piece | str


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if not format_spec:
            return _name(value)
        one, several = format_spec.split("/")
        return f"{value} {one if value == 1 else several}"


class Lines:
    """Each method takes a key of `SENTENCES`, and then what the line is checked by."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def thing(
        self, sentence: str, piece: Named | None, count: int = 1, *, moves: bool = False
    ) -> Thing | None:
        if piece is None:
            return None
        return Thing(says=self._say(sentence, piece), name=_name(piece), count=count, moves=moves)

    def control(self, sentence: str, piece: Named, *inputs: str) -> Control:
        return Control(says=self._say(sentence, piece), thing=_name(piece), inputs=list(inputs))

    def rule(self, sentence: str, check: str, thing: Named = "", other: Named = "") -> Rule:
        says = self._say(sentence, thing, other)
        return Rule.model_validate(_fields(says, check, thing, other))

    def ending(
        self, sentence: str, check: str, thing: Named = "", other: Named = "", *, n: int = 0
    ) -> Ending:
        says = self._say(sentence, thing, other, n=n)
        return Ending.model_validate(_fields(says, check, thing, other) | {"number": n})

    def lives(self, n: int, cause: str, check: str, thing: Named, other: Named = "") -> Ending:
        """Several lives are checked by their count, and a single one by what ends it."""
        why = self._say(cause, thing, other)
        says = self._say("lives" if n > 1 else "one_life", cause=why, n=n)
        fields = _fields(says, "number" if n > 1 else check, thing, other)
        return Ending.model_validate(fields | {"number": n})

    def spec(
        self,
        *,
        things: Iterable[Thing | None],
        controls: list[Control],
        rules: list[Rule],
        win: Ending,
        lose: Ending | None,
        lost_after: float = 0,
        time_limit: int = 0,
    ) -> Spec:
        """Left alone by the clock, the lose player comes to `lose` in about `lost_after` seconds.

        Of that and the time limit, the earlier is the loss, and the later an unchecked rule.
        """
        losses = [(lost_after, lose)] if lose else []
        if time_limit:
            losses.append((time_limit, self.ending("time", "time", n=time_limit)))
        first, *later = (line for _, line in sorted(losses, key=lambda loss: loss[0]))
        return Spec(
            things=list({thing.says: thing for thing in things if thing}.values()),
            controls=controls,
            rules=[*dict.fromkeys(rules), *(Rule(says=x.says, check="none") for x in later)],
            win=win,
            lose=first,
        )

    def _say(self, sentence: str, *things: Named, **values: object) -> str:
        english, chinese = SENTENCES[sentence]
        template = chinese if self._kit.language == "zh" else english
        return _Wording().vformat(template, things, dict(self._kit) | values)


def _name(value: object) -> str:
    return value.name if isinstance(value, Piece) else str(value)


def _fields(says: str, check: str, thing: Named, other: Named) -> dict[str, object]:
    return {"says": says, "check": check, "thing": _name(thing), "other": _name(other)}
