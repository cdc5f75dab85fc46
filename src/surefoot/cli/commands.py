from typing import Annotated

from typer import Exit, Option

from surefoot.cli import conversations, doctor, games, serve, settings, workflows
from surefoot.cli.options import group

app = group("An agent harness that finishes the job, whatever the model does.")
for commands in (conversations, serve, settings, workflows, games, doctor):
    app.add_typer(commands.app)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"surefoot {version('surefoot')}")
        raise Exit


@app.callback()
def before_any_command(
    _: Annotated[
        bool, Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass
