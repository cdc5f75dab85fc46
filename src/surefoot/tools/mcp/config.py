"""`mcp.json` in the data folder, as people paste it from other clients' manuals.

A workspace's own such file is never used: a cloned repository, or the model, could have written it.
"""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, field_validator

from surefoot.kernel.errors import BadInput
from surefoot.text.user_files import parse_json, read_text, warn_once
from surefoot.text.validation import validated

FILE = "mcp.json"
PROJECTS_FILE = ".mcp.json"

Pairs = tuple[tuple[str, str], ...]

_VARIABLE = re.compile(r"\$\{(?:env:)?([^{}]*?)(?::-([^{}]*))?\}")
_SHORTEST_SECRET = 8


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    environment: Pairs
    folder: Path


@dataclass(frozen=True)
class Address:
    url: str
    headers: Pairs
    sse: bool
    """The transport that came before Streamable HTTP."""


@dataclass(frozen=True)
class Broken:
    problem: str


@dataclass(frozen=True)
class Settings:
    """Two are equal if one running server can serve both."""

    name: str
    target: Command | Address | Broken = field(repr=False)
    seconds: float = 120
    approved: tuple[str, ...] = field(default=(), compare=False)
    disabled: tuple[str, ...] = field(default=(), compare=False)
    secrets: frozenset[str] = field(default=frozenset(), repr=False)
    per_workspace: bool = False
    """It names `${workspaceFolder}`, so each workspace has a server of its own."""

    def redacted(self, text: str) -> str:
        for secret in sorted(self.secrets, key=len, reverse=True):
            text = text.replace(secret, "***")
        return text


def matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(name == pattern or fnmatchcase(name, pattern) for pattern in patterns)


def configured(home: Path, workspace: Path) -> list[Settings]:
    """The servers that are switched on. A bad entry is `Broken`, and stops no other."""
    file = home / FILE
    try:
        entries = _entries(file)
    except BadInput as error:
        return [Settings(FILE, Broken(str(error)))]
    with suppress(BadInput):
        if _entries(workspace / PROJECTS_FILE).keys() - entries.keys():
            warn_once(
                f"{workspace / PROJECTS_FILE} is not used, since a project's file could start "
                f"any command. Copy the entries that you trust into {file}."
            )
    return [
        _settings(name, entry, file, workspace)
        for name, entry in entries.items()
        if not (
            isinstance(entry, dict) and (entry.get("disabled") or entry.get("enabled") is False)
        )
    ]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, allow_inf_nan=False)

    type: str = Field(
        default="", validation_alias=AliasChoices("type", "transport", "transportType")
    )
    """Clients have a dozen words for it, and only SSE cannot be told from the other keys."""
    command: str = ""
    args: list[str] = []
    env: dict[str, str] = {}
    cwd: str = "."
    url: str = Field(
        default="", validation_alias=AliasChoices("url", "serverUrl", "httpUrl", "baseUrl")
    )
    headers: dict[str, str] = {}
    timeout: Annotated[float, Field(gt=0)] = Settings.seconds
    approved: list[str] = Field(
        default=[], validation_alias=AliasChoices("autoApprove", "alwaysAllow")
    )
    disabled_tools: list[str] = Field(default=[], alias="disabledTools")

    @field_validator("approved", mode="before")
    @classmethod
    def _all_or_none(cls, approved: object) -> object:
        return ["*"] * approved if isinstance(approved, bool) else approved

    @field_validator("env", mode="before")
    @classmethod
    def _truth_as_text(cls, env: object) -> object:
        if not isinstance(env, dict):
            return env
        return {k: str(v).lower() if isinstance(v, bool) else v for k, v in env.items()}

    @field_validator("timeout")
    @classmethod
    def _seconds(cls, timeout: float) -> float:
        """Some clients count in seconds, and others in milliseconds."""
        return timeout / 1000 if timeout > 3600 else timeout


def _entries(file: Path) -> Mapping[str, object]:
    if not file.is_file():
        return {}
    match parse_json(read_text(file).rstrip() or "{}", file):
        case (
            {"mcpServers": dict(entries)}
            | {"servers": dict(entries)}
            | {"mcp": {"servers": dict(entries)}}
        ):
            return entries
        case dict(nothing) if not nothing:
            return {}
        case _:
            raise BadInput(f'{file} should look like {{"mcpServers": {{"NAME": {{…}}}}}}.')


def _settings(name: str, given: object, file: Path, workspace: Path) -> Settings:
    variables = {**os.environ, "workspaceFolder": str(workspace), "userHome": str(Path.home())}
    secrets: set[str] = set()

    def value(match: re.Match[str]) -> str:
        variable, default = match.groups()
        if variable.startswith("input:"):
            raise BadInput(f"{match[0]} is VS Code's. Replace it with the value, or ${{NAME}}.")
        if (found := variables.get(variable) or default) is None and variable not in variables:
            raise BadInput(f"{match[0]} is not set. Set it where surefoot starts.")
        if variable in os.environ and not Path(found or "").is_absolute():
            secrets.add(found or "")
        return found or ""

    if not isinstance(given, dict):
        return Settings(name, Broken(f"{file}, {name}: it should be an object."))
    try:
        entry = validated(_Entry, given, f"{file}, {name}", quote=None)  # A value may be a key.
    except BadInput as error:
        return Settings(name, Broken(str(error)))
    try:
        target = _target(entry, lambda text: _VARIABLE.sub(value, text), file.with_suffix(""))
    except BadInput as error:
        return Settings(name, Broken(f"{file}, {name}: {error}"))

    for key in sorted({*(entry.model_extra or ())} - {"description", "disabled", "enabled"}):
        warn_once(f"{file}, {name}: `{key}` means nothing to surefoot, and is ignored.")
    pairs = target.environment if isinstance(target, Command) else target.headers
    secrets.update(text for _, text in pairs if not text.startswith("/"))
    if isinstance(target, Address):  # Many services put the key in the path or the query.
        secrets.update([target.url, *re.findall(r"=([^&]+)", target.url)])
    return Settings(
        name,
        target,
        entry.timeout,
        tuple(entry.approved),
        tuple(entry.disabled_tools),
        frozenset(secret for secret in secrets if len(secret) >= _SHORTEST_SECRET),
        per_workspace="${workspaceFolder}" in entry.model_dump_json(),
    )


def _target(entry: _Entry, expand: Callable[[str], str], folder: Path) -> Command | Address:
    def pairs(values: Mapping[str, str]) -> Pairs:
        return tuple((name, expand(text)) for name, text in values.items())

    def path(text: str) -> str:
        return re.sub(r"\A~(?=/|\Z)", lambda _: str(Path.home()), expand(text))

    if bool(entry.command) == bool(entry.url):
        raise BadInput("give it either a command or a url.")
    if entry.command:
        # Not the workspace, from which `npx x` and `python -m x` would load code.
        words = tuple(map(path, [entry.command, *entry.args]))
        return Command(words, pairs(entry.env), folder / path(entry.cwd))
    if not re.match("https?://", url := expand(entry.url), re.IGNORECASE):
        raise BadInput("its url should start with http:// or https://.")
    headers = tuple((name, text.strip()) for name, text in pairs(entry.headers))
    for name, text in headers:
        if not (text.isascii() and text.isprintable()):
            raise BadInput(f"its header {name} should be ASCII text on one line.")
    kind, ends_in_sse = entry.type.lower(), url.partition("?")[0].rstrip("/").endswith("/sse")
    return Address(url, headers, sse=kind == "sse" or (ends_in_sse and "http" not in kind))
