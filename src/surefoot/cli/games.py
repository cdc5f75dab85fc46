import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from surefoot.cli.options import Format, Output, connect, group, show
from surefoot.cli.text import printable, table

app = Typer()
game = group("Phaser games that a browser has played.")
app.add_typer(game, name="game")

Folder = Annotated[Path, Argument(metavar="DIR", help="The folder that holds game.json.")]


@game.command()
def new(
    brief: Annotated[str, Argument(help="The game, in your own words.")],
    out: Annotated[Path, Option(metavar="DIR", help="A new or empty folder.")],
    origin: Annotated[
        Path | None, Option("--from", metavar="DIR", help="Start from a copy of this game.")
    ] = None,
    require: Annotated[
        list[str] | None,
        Option(metavar="GATE", help="couplings or economy: it may not be skipped."),
    ] = None,
    max_turns: Annotated[int | None, Option(min=1, metavar="N", help="Default: 60.")] = None,
    max_total_tokens: Annotated[int | None, Option(min=1, metavar="N", help="In and out.")] = None,
    max_cost_usd: Annotated[
        float | None, Option(metavar="USD", help="If prices are known.")
    ] = None,
    max_seconds: Annotated[float | None, Option(metavar="S", help="In model and tools.")] = None,
    output: Output = Format.text,
) -> None:
    """Have the model write a game, until it passes every gate."""
    from surefoot.cli.follow import Follower
    from surefoot.games.sources import BEST

    fields = {
        "brief": brief,
        "folder": str(out.expanduser().absolute()),
        "origin": origin and str(origin.expanduser().absolute()),
        "require": require,
        "max_turns": max_turns,
        "max_total_tokens": max_total_tokens,
        "max_cost_usd": max_cost_usd,
        "max_seconds": max_seconds,
    }
    body = {name: value for name, value in fields.items() if value is not None}
    with connect() as client:
        follower = Follower(client, choose=None, yes=False, as_json=output is Format.json)
        code = follower.follow(**client.call("POST", "games", body=body))
    if (best := out.expanduser() / BEST).is_dir():
        print(printable(f"The best version that was checked is in {best}."), file=sys.stderr)
    raise Exit(code)


@game.command()
def check(folder: Folder, output: Output = Format.text) -> None:
    """Play a game in Chromium and run every gate. No model is used."""
    body = {"folder": str(folder.expanduser().absolute())}
    with connect() as client:
        verdict = client.call("POST", "games", "check", body=body)
    rows = [[gate["status"], gate["name"], gate["evidence"]] for gate in verdict["gates"]]
    result = "Passed" if verdict["passed"] else "Failed"
    show(
        verdict, f"{table(rows)}\n\n{result}. The verdict is in {folder / 'verdict.json'}.", output
    )
    raise Exit(0 if verdict["passed"] else 1)


@game.command()
def host(folder: Folder) -> None:
    """Put the page and Phaser beside a game that you wrote, so that it can be played."""
    from shlex import quote

    from surefoot.games.host import install_host

    install_host(folder := folder.expanduser())
    serve = f"python3 -m http.server -b 127.0.0.1 -d {quote(str(folder))}"
    print(printable(f"Wrote index.html and surefoot/. Any static server will do: {serve}"))
