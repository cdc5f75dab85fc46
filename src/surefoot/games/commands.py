import shlex
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from surefoot.client.options import Format, Output, connect, group, show
from surefoot.client.text import printable, table

app = Typer()
game = group("Write Phaser games, and check them by playing them.")
app.add_typer(game, name="game")

Folder = Annotated[Path, Argument(metavar="DIR", help="The folder that holds game.json.")]
Require = Annotated[
    list[str] | None,
    Option(metavar="GATE", help="Fail if this gate is skipped: couplings or economy."),
]
MaxTurns = Annotated[
    int | None, Option(min=1, metavar="N", help="Stop after so many turns. Default: 60.")
]
MaxTotalTokens = Annotated[
    int | None, Option(min=1, metavar="N", help="Stop after so many tokens, in and out.")
]
MaxCostUsd = Annotated[
    float | None, Option(metavar="USD", help="Stop at this cost. It needs known prices.")
]
MaxSeconds = Annotated[
    float | None, Option(metavar="SECONDS", help="Stop after so long in the model and tools.")
]


@game.command()
def new(
    brief: Annotated[str, Argument(help="The game, in your own words.")],
    out: Annotated[Path, Option(metavar="DIR", help="A new or empty folder.")],
    origin: Annotated[
        Path | None, Option("--from", metavar="DIR", help="Start from a copy of this game.")
    ] = None,
    require: Require = None,
    max_turns: MaxTurns = None,
    max_total_tokens: MaxTotalTokens = None,
    max_cost_usd: MaxCostUsd = None,
    max_seconds: MaxSeconds = None,
    output: Output = Format.text,
) -> None:
    """Have the model write a game, until it passes every gate."""
    _follow_writer(
        ["games"],
        out,
        output,
        brief=brief,
        origin=origin and str(origin.expanduser().absolute()),
        require=require,
        max_turns=max_turns,
        max_total_tokens=max_total_tokens,
        max_cost_usd=max_cost_usd,
        max_seconds=max_seconds,
    )


@game.command()
def change(
    folder: Folder,
    message: Annotated[str, Argument(help="The change, in your own words.")],
    require: Require = None,
    max_turns: MaxTurns = None,
    max_total_tokens: MaxTotalTokens = None,
    max_cost_usd: MaxCostUsd = None,
    max_seconds: MaxSeconds = None,
    output: Output = Format.text,
) -> None:
    """Have the model change a game. It stays as it is until the change passes every gate."""
    _follow_writer(
        ["games", "change"],
        folder,
        output,
        message=message,
        require=require,
        max_turns=max_turns,
        max_total_tokens=max_total_tokens,
        max_cost_usd=max_cost_usd,
        max_seconds=max_seconds,
    )


@game.command()
def check(folder: Folder, output: Output = Format.text) -> None:
    """Play a game in Chromium and run every gate. No model is used."""
    body = {"folder": str(folder.expanduser().absolute())}
    with connect() as client:
        verdict = client.call("POST", "games", "check", body=body)
    rows = [[gate["status"], gate["name"], gate["evidence"]] for gate in verdict["gates"]]
    lines = [[x["status"].replace("_", " "), x["says"], x["evidence"]] for x in verdict["spec"]]
    result = "Passed" if verdict["passed"] else "Failed"
    summary = f"{result}. The verdict is in {folder / 'verdict.json'}."
    show(verdict, "\n\n".join([*map(table, filter(None, [rows, lines])), summary]), output)
    raise Exit(0 if verdict["passed"] else 1)


@game.command()
def export(
    folder: Folder,
    out: Annotated[Path, Option(metavar="FILE", help="The HTML file to write.")],
) -> None:
    """Write a game as one HTML file that plays offline. No model is used."""
    from surefoot.games.export import export_game

    warnings = export_game(folder.expanduser(), out := out.expanduser())
    for warning in warnings:
        print(printable(f"Warning: {warning}"), file=sys.stderr)
    print(printable(f"Wrote {out}. Open it in a browser to play."))


@game.command()
def host(folder: Folder) -> None:
    """Make a game of your own playable, with a page and Phaser."""
    from surefoot.games.host import install_host

    install_host(folder := folder.expanduser())
    print(f"Wrote index.html and surefoot/. {_how_to_play(folder)}")


def _follow_writer(route: list[str], folder: Path, output: Format, **fields: object) -> None:
    from surefoot.client.caller import require_same_environment, this_folder
    from surefoot.client.follow import Follower

    folder = folder.expanduser()
    body = {name: value for name, value in fields.items() if value is not None}
    body["folder"] = str(folder.absolute())
    with connect() as client:
        require_same_environment(client, None)
        follower = Follower(client, choose=None, yes=False, as_json=output is Format.json)
        code = follower.follow(**client.call("POST", *route, body=body, params=this_folder()))
    if code == 0:
        print(_how_to_play(folder), file=sys.stderr)
    elif code == 1:
        # A message to a game that passes starts a fresh draft.
        step = "Try again" if _passes(folder) else "Go on"
        again = f"{step} with: surefoot game change {shlex.quote(str(folder))} MESSAGE"
        print(printable(again), file=sys.stderr)
    raise Exit(code)


def _passes(folder: Path) -> bool:
    from surefoot.games.status import status_of
    from surefoot.kernel.errors import SurefootError

    try:
        return status_of(folder).outcome == "passed"
    except SurefootError:
        return False


def _how_to_play(folder: Path) -> str:
    """Opened as a file, the page may not load its modules."""
    serve = f"python3 -m http.server -b 127.0.0.1 -d {shlex.quote(str(folder))}"
    return printable(f"Play it from any static server: {serve}")
