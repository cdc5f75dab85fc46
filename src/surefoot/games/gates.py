"""The play and rich gates. Each is a pure function of the recordings."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pydantic import JsonValue

from surefoot.games.playing.plays import LATCH_FRAMES
from surefoot.games.playing.recording import CouplingTrial, Recording, Recordings, written
from surefoot.games.screenshots import Shot, State
from surefoot.games.verdict import Gate, Layer, Status

Judgement = tuple[Status, str]


def boots(plays: Recordings) -> Judgement:
    for play in plays:
        if not play.report.booted:
            why = " ".join(play.errors) or f"In the {play.name} play, {play.hung}."
            return "fail", f"The first scene never came up. {why}"
    return "pass", "The first scene came up."


def no_errors(plays: Recordings) -> Judgement:
    for play in plays:
        if play.errors:
            return "fail", f"{' '.join(play.errors)} {_last_shot(play)}".strip()
    return "pass", f"No exception, rejected promise or failed load in {len([*plays])} plays."


def advances(plays: Recordings) -> Judgement:
    for play in plays:
        if play.hung:
            state = _short_json(play.report.state)
            return "fail", f"{play.place(play.report.frame)} or later, {play.hung}. State: {state}."
        if (frame := play.report.stalled_since) is not None:
            cause = "An exception ends Phaser's loop." if play.errors else "Was the loop stopped?"
            return "fail", f"{play.place(frame)}, frames stopped coming. {cause}"
    return "pass", f"{sum(play.report.frame for play in plays)} frames ran."


def draws(plays: Recordings) -> Judgement:
    if not (shots := [shot for play in plays for shot in play.shots]):
        return "skipped", "Every play stopped before its first picture."
    # "You win" on an empty screen is not a picture of the game.
    shots = [shot for shot in shots if shot.phase not in ("won", "lost")] or shots
    if drawn := next((shot for shot in shots if not shot.blank), None):
        return "pass", f"{drawn.path} is not blank."
    return "fail", f"Every picture of the game in play is one flat colour. {_cite(shots[-1])}"


def reports(plays: Recordings) -> Judgement:
    for play in plays:
        if flaw := play.report.malformed:
            return "fail", f"{play.place(flaw.frame)}: {flaw.what}."
    if not any(play.report.ending or any(shot.state for shot in play.shots) for play in plays):
        return "fail", "No running scene has a _forensicsView() that returns the state."
    return "pass", "The state was plain JSON with a valid phase after every frame."


def responds(plays: Recordings) -> Judgement:
    for played, idle in _side_by_side(plays):
        if played.state != idle.state:
            ours, theirs = played.state or {}, idle.state or {}
            changed = [key for key in ours | theirs if ours.get(key) != theirs.get(key)]
            return "pass", f"By frame {played.frame}, input had changed {', '.join(changed[:8])}."
    if plays.win.was_cut_short:
        return "skipped", "no_errors failed."
    return "fail", f"The state is the same with no input at all. {_last_shot(plays.win)}"


def shows(plays: Recordings) -> Judgement:
    for played, idle in _side_by_side(plays):
        if played.pixel_hash != idle.pixel_hash:
            return "pass", f"{played.path} differs from {idle.path}."
    return "fail", f"The picture is the same with no input at all. {_last_shot(plays.win)}"


def ends(plays: Recordings) -> Judgement:
    reached, faults = [], []
    for play, wanted in ((plays.win, "won"), (plays.lose, "lost")):
        ending = play.report.ending
        if ending and ending.what == wanted:
            reached.append(f"{wanted} at frame {ending.frame}")
        else:
            where = play.place(ending.frame if ending else play.report.frame)
            phase = ending.what if ending else "still not over"
            faults.append(f"{where}, the game is {phase}; it should be {wanted}.")
            faults.append(_last_shot(play))
    return ("fail", " ".join(faults)) if faults else ("pass", f"It was {' and '.join(reached)}.")


def latches(plays: Recordings) -> Judgement:
    for play in (plays.win, plays.lose):
        if (ending := play.report.ending) and (relapse := play.report.relapse):
            return "fail", (
                f"{play.place(ending.frame)}, the game was {ending.what}, but at frame "
                f"{relapse.frame} its phase is {relapse.what}. {_last_shot(play)}"
            )
    if not (plays.win.report.ending or plays.lose.report.ending):
        return "skipped", "No play reached an ending."
    return "pass", f"Each ending that was reached held for {LATCH_FRAMES} more frames."


def visible(plays: Recordings) -> Judgement:
    for play in (plays.win, plays.lose):
        if piece := play.sightings.piece:
            return "pass", f"{play.place(piece.frame)}, {piece.what}."
    if plays.win.was_cut_short:
        return "skipped", "no_errors failed."
    return "fail", (
        "There is nothing to play with: before the ending, nothing larger than a speck moved, "
        f"changed or took taps where it could be seen. See {plays.win.shots[-2].path}."
    )


def readable(plays: Recordings) -> Judgement:
    both = (plays.win, plays.lose)
    read = {text for play in both for text, fault in play.sightings.texts.items() if not fault}
    faults = {
        text: f"In the {play.name} play at frame {fault.frame}, {fault.what}."
        for play in both
        for text, fault in play.sightings.texts.items()
        if fault and text not in read
    }
    if faults:
        return "fail", " ".join([*faults.values()][:5])
    return "pass", f"Texts that could be read: {len(read)}."


def shows_ending(plays: Recordings) -> Judgement:
    win, lose = plays.win, plays.lose
    for play in (win, lose):
        if not play.news:
            said = f"the game was {play.outcome}, but no new words that can be read say so"
            return "fail", f"{play.place(play.last_frame)}, {said}. See {play.shots[-1].path}."
    if sorted(win.news) == sorted(lose.news):
        return "fail", f"A win and a loss both show only {', '.join(win.news[:3])}."
    return "pass", f"A win shows {win.news[0]}, and a loss {lose.news[0]}."


def restarts(plays: Recordings) -> Judgement:
    tried = {play.name: play.restart for play in (plays.win, plays.lose) if play.restart}
    for name, restart in tried.items():
        if restart.faults:
            said = " ".join(restart.faults[:3])
            return "fail", f"Playing again after the {name} play, by {written(restart.by)}: {said}"
    if not tried:
        return "skipped", "No tap or key starts the game again."
    ways = " and ".join(dict.fromkeys(written(restart.by) for restart in tried.values()))
    return "pass", f"It was played again, by {ways}."


def needs_skill(plays: Recordings) -> Judgement:
    ending, frames = plays.idle.report.ending, plays.idle.report.frame
    if ending and ending.what == "won":
        return "fail", f"Doing nothing wins at frame {ending.frame}. {_last_shot(plays.idle)}"
    for tries, what in ((plays.arbitrary, "Arbitrary input"), (plays.shortcuts, "One move")):
        if tries and all(play.outcome == "won" for play in tries):
            moves = ", ".join(dict.fromkeys(written(step) for _, step in tries[0].inputs))
            return "fail", f"{what} wins, whenever it comes: {moves}. A win must take play."
    result = f"loses at frame {ending.frame}" if ending else f"has not won after {frames} frames"
    return "pass", f"Doing nothing {result}, and careless input does not win."


def couplings(plays: Recordings) -> Judgement:
    if not plays.trials:
        return "skipped", "game.json declares no couplings."
    tried = [_judge_trial(trial) for trial in plays.trials]
    faults = [said for held, said in tried if not held]
    return ("fail", " ".join(faults)) if faults else ("pass", " ".join(s for _, s in tried))


def economy(plays: Recordings) -> Judgement:
    if not plays.random:
        return "skipped", "game.json declares no invariants."
    for play in (*plays.random, *plays):
        if broken := play.report.violation:
            return "fail", f"{play.place(broken.frame)}: {broken.what}. {_last_shot(play)}".strip()
    if not (moves := sum(len(play.inputs) for play in plays.random)):
        return "fail", "Random play had nothing to try. Offer `actions` in the state."
    return "pass", f"The invariants held after every frame, through {moves} random moves."


@dataclass(frozen=True)
class GateRule:
    judge: Callable[[Recordings], Judgement]
    layer: Layer
    needs: tuple[str, ...]
    """It is skipped unless these gates have passed."""


RULES = (
    GateRule(boots, "play", ()),
    GateRule(no_errors, "play", ("boots",)),
    GateRule(advances, "play", ("boots",)),
    GateRule(draws, "play", ("advances",)),
    GateRule(reports, "play", ("advances",)),
    GateRule(responds, "play", ("reports",)),
    GateRule(shows, "play", ("draws", "responds")),
    GateRule(ends, "play", ("reports",)),
    GateRule(latches, "play", ("reports",)),
    GateRule(visible, "play", ("draws", "reports")),
    GateRule(readable, "play", ("draws", "reports")),
    GateRule(shows_ending, "play", ("ends",)),
    GateRule(restarts, "play", ("no_errors", "ends", "latches")),
    GateRule(needs_skill, "rich", ("reports",)),
    GateRule(couplings, "rich", ("reports",)),
    GateRule(economy, "rich", ("reports",)),
)


def gates_of(static: list[Gate], plays: Recordings | None) -> dict[str, Gate]:
    gates = {gate.name: gate for gate in static}
    for rule in RULES:
        name, needs = rule.judge.__name__, rule.needs if plays else ("builds",)
        blocker = next((gates[need] for need in needs if gates[need].status != "pass"), None)
        if blocker:
            status = "skipped"
            evidence = f"{blocker.name} failed." if blocker.status == "fail" else blocker.evidence
        else:
            assert plays, "a game that builds is played"
            status, evidence = rule.judge(plays)
        gates[name] = Gate(name=name, layer=rule.layer, status=status, evidence=evidence)
    return gates


def _judge_trial(trial: CouplingTrial) -> tuple[bool, str]:
    claim = trial.coupling
    before, after = (
        _value_at(play.report.state, claim.state) for play in (trial.usual, trial.altered)
    )
    if not (isinstance(before, int | float) and isinstance(after, int | float)):
        state = _short_json(trial.altered.report.state)
        return False, f"{claim.name}: {claim.state} is not a number in the state {state}."
    held = after > before if claim.goes == "up" else after < before
    said = f"{claim.name}: with {claim.row} at {claim.to:g}, {claim.state} is {after:g}"
    return held, f"{said} against {before:g}{'' if held else f', but should go {claim.goes}'}."


def _value_at(value: JsonValue, path: str) -> JsonValue:
    for key in path.split("."):
        if isinstance(value, list):
            value = {str(index): item for index, item in enumerate(value)}
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _side_by_side(plays: Recordings) -> Iterator[tuple[Shot, Shot]]:
    return zip(plays.win.shots[1:], plays.idle.shots, strict=False)


def _last_shot(play: Recording) -> str:
    return _cite(play.shots[-1]) if play.shots else ""


def _cite(shot: Shot) -> str:
    return f"State at frame {shot.frame}: {_short_json(shot.state)}. See {shot.path}."


def _short_json(state: State | None) -> str:
    text = json.dumps(state, ensure_ascii=False)
    return text if len(text) <= 600 else f"{text[:600]}…"
