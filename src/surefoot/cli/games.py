from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Typer

from surefoot.cli.options import Format, Output, connect, group, show, table

app = Typer()
game = group("Phaser games that a browser has played.")
app.add_typer(game, name="game")


@game.command()
def check(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder that holds game.json.")],
    output: Output = Format.text,
) -> None:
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
