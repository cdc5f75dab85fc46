"""The root command, with the core's commands and each feature's."""

from contextlib import AbstractContextManager
from typing import Annotated

from typer import Exit, Option

from surefoot.cli import conversations, doctor, serve, settings
from surefoot.client.options import api_host, group
from surefoot.feature.installed import installed

app = group("An agent harness that finishes the job, whatever the model does.")
_of_features = (commands for feature in installed() for commands in feature.commands())
for commands in (conversations.app, serve.app, settings.app, *_of_features, doctor.app):
    app.add_typer(commands)


def _hosted() -> AbstractContextManager[tuple[str, str]]:
    from surefoot.server.hosting import hosted

    return hosted()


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
    api_host.set(_hosted)
