import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from surefoot.client.options import Format, Output, connect, group, show
from surefoot.client.text import printable, table
from surefoot.kernel.errors import BadInput

app = Typer()
app.add_typer(config := group("Read and change the stored configuration."), name="config")
app.add_typer(agent := group("Read agents, and change their model settings."), name="agent")


@config.command("get")
def config_get(key: Annotated[str | None, Argument()] = None, output: Output = Format.text) -> None:
    """Print one value, or all."""
    with connect() as client:
        values = client.call("GET", "config")
    if key is None:
        show(values, _pairs(values), output)
    elif key in values:
        print(json.dumps(values[key]))
    else:
        raise BadInput(f"Config: {key} is unknown. Use {', '.join(values)}.")


@config.command("set", context_settings={"ignore_unknown_options": True})
def config_set(key: str, value: str) -> None:
    """Change one value.

    For example: surefoot config set runtime.materialIntakeChars 12000
    """
    with connect() as client:
        print(_pairs({key: client.call("PATCH", "config", body={key: _value(value)})[key]}))


@agent.command("list")
def agent_list(output: Output = Format.text) -> None:
    """List the agents."""
    with connect() as client:
        agents = client.call("GET", "agents")
    columns = ("name", "model", "max_turns", "temperature", "max_tokens", "description")
    rows = [[c.upper() for c in columns]]
    rows += [["-" if each[c] is None else str(each[c]) for c in columns] for each in agents]
    show(agents, table(rows), output)


@agent.command("show")
def agent_show(name: str, output: Output = Format.text) -> None:
    """Print an agent's settings and prompt."""
    with connect() as client:
        shown = client.call("GET", "agents", name)
    settings = {key: value for key, value in shown.items() if key != "prompt"}
    show(shown, f"{_pairs(settings)}\n\n{shown['prompt']}", output)


@agent.command("set")
def agent_set(name: str, settings: Annotated[list[str], Argument(metavar="KEY=VALUE...")]) -> None:
    """Change an agent's model settings.

    For example: surefoot agent set writer temperature=0.2 max_tokens=null
    """
    changes: dict[str, object] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(f"{setting!r} has no value. Write it like temperature=0.2.")
        changes[key.strip()] = _value(value)
    with connect() as client:
        tuned = client.call("PATCH", "agents", name, body=changes)
    print(_pairs({key: tuned[key] for key in changes}))


@agent.command("import")
def agent_import(file: Path) -> None:
    """Take model settings from a YAML file, all or nothing."""
    from surefoot.attachments.upload import read_upload

    content = read_upload(file)
    with connect() as client:
        names = client.upload("agents", file.name, content)
    print(printable(f"Imported: {', '.join(names) or 'nothing'}"))


def _value(text: str) -> object:
    """The server reads numbers and truth from text. Only "unset" is read here."""
    return None if text.strip().lower() in ("null", "none", "{}", "") else text.strip()


def _pairs(values: dict[str, object]) -> str:
    return "\n".join(f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in values.items())
