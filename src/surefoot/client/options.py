"""What the commands share. Each imports the rest when it runs, so that `--help` is quick."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from surefoot.client.text import printable

if TYPE_CHECKING:
    from surefoot.client.http import Client


class Format(StrEnum):
    text = "text"
    json = "json"


Output = Annotated[Format, Option("--output", "-o", case_sensitive=False, help="What to print.")]
Choose = Annotated[
    str | None, Option(metavar="ANSWER", help="Answer choice cards: a number from 1, or any words.")
]
Yes = Annotated[bool, Option("--yes", help="Grant every approval.")]


api_host: ContextVar[Callable[[], AbstractContextManager[tuple[str, str]]]] = ContextVar("api_host")
"""Hosts the API where no server runs. The root command sets it, so no other imports the server."""


def group(help: str) -> Typer:
    return Typer(
        help=help,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"]},
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def connect() -> AbstractContextManager["Client"]:
    from surefoot.client import http

    return http.connect(api_host.get())


def show(value: object, text: str, output: Format) -> None:
    print(json.dumps(value, ensure_ascii=False) if output is Format.json else printable(text))
