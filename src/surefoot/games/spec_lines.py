"""Judging each line of the spec by what was seen in the plays."""

from collections.abc import Mapping
from itertools import pairwise

from surefoot.games.inputs import FPS
from surefoot.games.playing.recording import Recording, Recordings
from surefoot.games.playing.sightings import Contact, SeenThing
from surefoot.games.spec import FINGER, SPEC, Control, Ending, Line, Rule, SpecFile, Thing
from surefoot.games.verdict import Gate, LineStatus, SpecLine, Status

Judgement = tuple[LineStatus, str]

EFFECT_FRAMES = 45
"""How long after a contact its points may come."""
CAUSE_FRAMES = 2 * FPS
"""How long before an ending its cause may lie, since an animation may come between."""
_NO_CHECK: Judgement = ("not_checkable", "No check covers it.")
_LEFT_OUT: Judgement = ("failed", "The kit has nothing for it.")


def spec_gate(spec: SpecFile | None, lines: list[SpecLine], gates: Mapping[str, Gate]) -> Gate:
    def gate(status: Status, evidence: str) -> Gate:
        return Gate(name="spec", layer="rich", status=status, evidence=evidence)

    if (reports := gates["reports"]).status != "pass":
        return gate("skipped", "reports failed." if reports.status == "fail" else reports.evidence)
    if not spec:
        return gate("skipped", f"There is no {SPEC}.")
    failed = [line for line in lines if line.status == "failed"]
    if faults := [line for line in failed if line.says not in spec.left_out]:
        return gate("fail", " ".join(f"“{line.says}” {line.evidence}" for line in faults))
    said = f"{sum(line.status == 'shown' for line in lines)} of {len(lines)} lines were shown."
    return gate("pass", f"{said} The kit leaves out {len(failed)}." if failed else said)


def spec_lines(
    spec: SpecFile, plays: Recordings | None, gates: Mapping[str, Gate]
) -> list[SpecLine]:
    """With no plays, no line is shown."""
    lines = []
    for part, line in spec.lines():
        if not line.is_checkable:
            status, evidence = _LEFT_OUT if line.says in spec.left_out else _NO_CHECK
        elif not plays:
            status, evidence = "failed", "The game could not be played."
        else:
            status, evidence = _judge(part, line, plays, gates)
        lines.append(SpecLine(part=part, says=line.says, status=status, evidence=evidence))
    return lines


def _judge(part: str, line: Line, plays: Recordings, gates: Mapping[str, Gate]) -> Judgement:
    if isinstance(line, Rule) and line.check in ("economy", "couplings"):
        gate = gates[line.check]
        return _shown_if(gate.status == "pass", f"{gate.name}: {gate.evidence}")
    for name in line.names:
        if missing := _why_unseen(name, plays):
            return "failed", missing
    match line:
        case Thing():
            return _thing(line, plays)
        case Control():
            return _control(line, plays)
        case Rule():
            return _rule(line, plays)
        case _:
            assert isinstance(line, Ending)
            play, outcome = (plays.win, "won") if part == "win" else (plays.lose, "lost")
            if play.outcome != outcome:
                return "failed", f"The {play.name} play was not {outcome}."
            return _ending(line, play)


def _why_unseen(name: str, plays: Recordings) -> str | None:
    seen = _in_both(name, plays)
    if not any(each.named for each in seen):
        return (
            f'No shape, image, text or container that is drawn has setName("{name}"). '
            "A Graphics has no bounds: use generateTexture."
        )
    if not any(each.seen for each in seen):
        return f"No {name} can be seen: it is tiny, covered, off screen or of its ground's colour."
    return None


def _thing(line: Thing, plays: Recordings) -> Judgement:
    [name] = line.names
    seen = _in_both(name, plays)
    if max(each.seen for each in seen) < line.count:
        named = max(each.named for each in seen)
        return "failed", f"{line.count} were never seen at once. At most {named} had the name."
    if line.moves and not any(each.moved for each in seen):
        return "failed", f"No {name} ever moved."
    return "shown", f"{max(each.seen for each in seen)} seen{', moving' if line.moves else ''}."


def _control(line: Control, plays: Recordings) -> Judgement:
    [name] = line.names
    trials = [each for each in plays.controls if each.thing == name and each.control in line.inputs]
    frames = {trial.control: trial.difference for trial in trials}
    if idle := [each for each, frame in frames.items() if frame is None]:
        return "failed", f"The {name} does the same with and without {' or '.join(idle)}."
    if not plays.win.thing(name).named:
        return "failed", f"The win play has no {name} to try it on."
    if untried := [each for each in line.inputs if each not in frames]:
        return "not_checkable", f"The win play left no time to try {' or '.join(untried)}."
    said = ", ".join(f"{each} by frame {frame}" for each, frame in frames.items())
    return "shown", f"Each input changed the {name}: {said}."


def _rule(line: Rule, plays: Recordings) -> Judgement:
    thing, other = line.thing.lower(), line.other.lower()
    both = (plays.win, plays.lose)
    if not any(_contact(play, thing, other).began for play in both):
        return "failed", f"In neither the win nor the lose play did {thing} touch {other}."
    match line.check:
        case "removes":
            held, effect = any(_contact(x, other, thing).removed for x in both), f"{other} went"
        case "bounces":
            held, effect = any(_contact(x, thing, other).bounced for x in both), f"{thing} turned"
        case _:
            held = any(_scores(play, _contact(play, thing, other).began) for play in both)
            effect = "a number on screen changed"
    return _shown_if(
        held, f"{'When' if held else 'Never, when'} {thing} touched {other}, {effect}."
    )


def _scores(play: Recording, contacts: list[int]) -> bool:
    """A clock changes after any contact, and a near miss counts as one."""
    things = play.sightings.things.values()
    causes = {at for thing in things for each in thing.contacts.values() for at in each.began}
    for figure in play.sightings.figures:
        changes = [frame for frame, _ in figure[1:]]
        gaps = [later - earlier for earlier, later in pairwise(changes)][1:-1]
        is_clock = len(gaps) > 2 and max(gaps) - min(gaps) <= 4 and len(changes) > len(contacts)
        hits = sum(any(met in _just_before(at) for at in changes) for met in contacts)
        caused = sum(not causes.isdisjoint(_just_before(at)) for at in changes)
        if hits and 3 * hits >= len(contacts) and 3 * caused >= 2 * len(changes) and not is_clock:
            return True
    return False


def _just_before(frame: int) -> range:
    """Figures are read every few frames."""
    return range(frame - EFFECT_FRAMES, frame + 5)


def _ending(line: Ending, play: Recording) -> Judgement:
    thing, other, end = line.thing.lower(), line.other.lower(), play.last_frame
    seen = play.thing(thing)
    when = f"It was {play.outcome} at frame {end}"

    def is_recent(frame: int | None) -> bool:
        return frame is not None and end - frame <= CAUSE_FRAMES

    match line.check:
        case "none_left":
            held = bool(seen.named) and not seen.left
            return _shown_if(held, f"{when}, with {'no' if held else seen.left} {thing} left.")
        case "touch":
            held = is_recent(_contact(play, thing, other).last)
            return _shown_if(
                held, f"{when}, {'as' if held else 'but not as'} {thing} touched {other}."
            )
        case "leaves":
            held = is_recent(seen.last_at_edge)
            return _shown_if(
                held, f"{when}, with {'a' if held else 'no'} {thing} at the screen's edge."
            )
        case "number":
            held = any(_reaches(figure, line.number, end) for figure in play.sightings.figures)
            said = f"{'as a' if held else 'but no'} number on screen reached {line.number}"
            return _shown_if(held, f"{when}, {said}, or ran from it to 0.")
        case _:
            # The clock may wait for the first input, and for a countdown.
            started = play.inputs[0][0] if play.inputs else 0
            held = line.number - 1 <= end / FPS <= line.number + started / FPS + 5
            return _shown_if(held, f"{when}, after {end / FPS:.0f} s. The spec says {line.number}.")


def _reaches(figure: list[tuple[int, float]], number: int, end: int) -> bool:
    first, last = figure[0][1], figure[-1][1]
    before = [first, *(value for frame, value in figure if frame < end - CAUSE_FRAMES)][-1]
    return before < number <= last or (number in (0, first) and last == 0 < before)


def _contact(play: Recording, thing: str, other: str) -> Contact:
    thing, other = (other, thing) if thing == FINGER else (thing, other)
    return play.thing(thing).contacts.get(other, Contact())


def _in_both(name: str, plays: Recordings) -> list[SeenThing]:
    return [play.thing(name) for play in (plays.win, plays.lose)]


def _shown_if(held: bool, evidence: str) -> Judgement:
    return "shown" if held else "failed", evidence
