"""What the workflow verbs share: they keep the options and exit codes of c9r-io/orchestrator."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from typer import Option

from surefoot.client import options
from surefoot.client.text import printable
from surefoot.kernel.errors import BadInput, SurefootError

if TYPE_CHECKING:
    from surefoot.client.http import Client


class Layout(StrEnum):
    table = "table"
    json = "json"
    yaml = "yaml"


Output = Annotated[Layout, Option("--output", "-o", case_sensitive=False, help="What to print.")]
Project = Annotated[str, Option("--project", "-p", metavar="NAME", help="The project.")]


@contextmanager
def connect() -> Iterator["Client"]:
    """A refusal exits with 1, where our other commands say 2."""
    try:
        with options.connect() as client:
            yield client
    except BadInput as error:
        raise SurefootError(str(error)) from None
    except UnicodeEncodeError as error:
        raise SurefootError(f"{error.object[:100]!a} is not valid {error.encoding}.") from None


def pairs(option: str, given: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for each in given:
        key, equals, value = each.partition("=")
        if not equals:
            raise SurefootError(f"{option} {each} has no value. Write it like key=value.")
        found[key] = value
    return found


def show(value: object, table: str | None, output: Layout) -> None:
    if output is Layout.yaml:
        import yaml

        print(yaml.safe_dump(value, allow_unicode=True, sort_keys=False), end="")
    elif output is Layout.json or table is None:
        print(json.dumps(value, ensure_ascii=False, indent=2))
    else:
        print(printable(table))
