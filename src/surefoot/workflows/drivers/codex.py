"""Codex, through `codex exec --json`."""

import asyncio
import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from surefoot.kernel.model import Usage
from surefoot.tools import repository
from surefoot.tools.process import Process
from surefoot.tools.variables import ordinary
from surefoot.workflows.drivers.environment import CliState, unset_script
from surefoot.workflows.drivers.events import (
    AssistantText,
    DriverEvent,
    Notice,
    RequestFailed,
    ToolCall,
    ToolResult,
)
from surefoot.workflows.drivers.job import (
    Job,
    JobFailure,
    JobListener,
    JobResult,
    Options,
    set_besides,
)
from surefoot.workflows.drivers.job_process import UNFINISHED, JobProcess
from surefoot.workflows.drivers.json_lines import Json
from surefoot.workflows.drivers.protection import Protection

_KEYS = ("OPENAI_API_KEY", "CODEX_API_KEY")
_SESSION_VARIABLES = ("CODEX_THREAD_ID", "CODEX_SESSION_ID")
_STATE = CliState("CODEX_HOME", ".codex", ("config.toml", "AGENTS.md", "hooks.json", "rules"))
# A rule that allows a command also lets it out of the sandbox.
_ACCESS = {
    "none": ("--ignore-rules", "--disable=shell_tool", "--disable=view_image"),
    "read": ("--ignore-rules",),
    "write": (),
}
_TEMPORARY = {"exclude_slash_tmp": ":slash_tmp", "exclude_tmpdir_env_var": ":tmpdir"}
_ARGUMENTS = {
    "collab_tool_call": ("tool", "prompt"),
    "command_execution": ("command",),
    "file_change": ("changes",),
    "mcp_tool_call": ("server", "tool", "arguments"),
    "web_search": ("query",),
}
"""The items that are tool calls, and their fields that say what was asked."""


def inherits(variable: str) -> bool:
    return ordinary(variable) or variable in {*_KEYS, "CODEX_HOME"}


def unsupported(options: Options) -> list[str]:
    # `exec` can ask nobody, so it always behaves as `deny` says.
    denies = ["permission_mode"] if options.permission_mode == "deny" else []
    return set_besides(options, "model", "reasoning_effort", *denies)


async def run(job: Job, listener: JobListener) -> JobResult:
    job_process = JobProcess(job, listener, _KEYS)
    with ExitStack() as stack:
        script = stack.enter_context(unset_script(*_SESSION_VARIABLES))
        sandbox, sweep = [f"--sandbox={_own_sandbox(job)}"], None
        if protection := await asyncio.to_thread(Protection.of, job):
            # A rule for an absent place would put an empty file there, so new ones are swept.
            sweep = stack.enter_context(protection.sweep(job.lock and job.lock.parent))
            sandbox = await asyncio.to_thread(_permissions, job, protection, sweep.store)
        return await job_process.run(
            ["codex", *_arguments(job, script, sandbox)],
            partial(_communicate, job, job_process),
            unsupported=unsupported(job.options),
            install="Install it with `npm install -g @openai/codex`.",
            environment={},
            files=[Path(script)],
            state=_STATE,
            watcher=sweep,
        )


def _arguments(job: Job, script: str, sandbox: list[str]) -> Iterator[str]:
    yield from ("exec", "--json", "--skip-git-repo-check")
    # A resumed thread keeps its first folder and sandbox unless it is told again.
    yield from (f"--cd={job.folder.absolute()}", *sandbox)
    yield from _ACCESS[job.workspace_access]
    yield "--disable=unbounded_connection_retries"
    settings = {
        "approval_policy": "never",
        "model": job.options.model,
        "model_reasoning_effort": job.options.reasoning_effort,
        "allow_login_shell": False,  # A login shell would replace the job's PATH.
        "shell_environment_policy.exclude": _KEYS,
        # Codex adds the session's id after its own filter, so bash has to remove it. A top-level
        # bash whose stdin is a socket, as it is here, would skip BASH_ENV.
        "shell_environment_policy.set.BASH_ENV": script,
        "shell_environment_policy.set.SHLVL": "1",
    }
    for name, value in settings.items():
        if value is not None:
            yield f"--config={name}={json.dumps(value, ensure_ascii=False)}"
    yield from ("resume", job.resume.id, "-") if job.resume else ("-",)


def _own_sandbox(job: Job) -> str:
    if job.sandbox:  # Its bubblewrap cannot always start inside ours, which enforces the access.
        return "danger-full-access"
    return "workspace-write" if job.workspace_access == "write" else "read-only"


def _permissions(job: Job, protection: Protection, store: Path) -> list[str]:
    """Its own sandbox as a permission profile, since only that takes rules for paths."""
    profile: dict[str, object] = {"extends": ":read-only"}
    paths, rules = dict[str, object](), dict[Path, str]()
    if job.workspace_access == "write":
        own = _workspace_write_settings(job)
        profile = {"extends": ":workspace", "network": {"enabled": bool(own.get("network_access"))}}
        paths |= dict.fromkeys(own.get("writable_roots", ()), "write")
        paths |= {path: "read" for key, path in _TEMPORARY.items() if own.get(key)}
        real = (place for place in protection.places if place.exists() and not place.is_symlink())
        rules |= dict.fromkeys((*real, store), "read")
    for secret in protection.secrets:
        # `git diff` dies of a tracked file that it cannot read, and `git show` prints it anyway.
        if not repository.git(secret.parent, "ls-files", "--", secret.name):
            rules[secret] = "deny"
    paths |= _path_rules(rules, protection.folder)
    return [
        '--config=default_permissions="surefoot"',
        f"--config=permissions.surefoot={_toml(profile | {'filesystem': paths})}",
    ]


def _path_rules(rules: dict[Path, str], folder: Path) -> dict[str, object]:
    """Relative where they can be: a path with `[` in it is a glob, and a glob can only deny."""
    inside, outside = dict[str, str](), dict[str, str]()
    for path, access in rules.items():
        within = folder in path.parents
        name, globbed = re.subn(r"[*?\[\]]", "?", str(path.relative_to(folder) if within else path))
        if access == "deny" or not globbed:
            (inside if within else outside)[name] = access
    return {**outside, ":workspace_roots": inside}


def _workspace_write_settings(job: Job) -> Json:
    """The user's, which Codex does not apply to a permission profile."""
    with suppress(OSError, ValueError):  # Codex reports a broken file itself.
        config = _STATE.folder(job.environment) / "config.toml"
        return tomllib.loads(config.read_text("utf-8")).get("sandbox_workspace_write", {})
    return {}


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)}={_toml(each)}" for key, each in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


async def _communicate(job: Job, job_process: JobProcess, process: Process) -> JobResult:
    process.write(job.prompt.encode(errors="replace"))
    process.close_stdin()
    result, called = UNFINISHED, set[str]()
    async for message in job_process.messages(process):
        match message:
            case {"type": "thread.started"}:
                await job_process.session_started(message["thread_id"])
            case {"type": "item.completed", "item": {"type": "agent_message", "text": text}}:
                result = replace(result, text=text)
                await job_process.emit(AssistantText(text))
            case {"type": "turn.completed"}:
                result = replace(result, failure=None, usage=_usage(job, message["usage"]))
            case {"type": "turn.failed", "error": {"message": reason}}:
                result = replace(result, failure=JobFailure("driver_failed", reason))
            case _:
                for event in _events(message, called):
                    await job_process.emit(event)
    return result


def _events(message: Json, called: set[str]) -> Iterator[DriverEvent]:
    match message:
        case {"type": "error", "message": reason}:
            yield RequestFailed(reason)
        case {"type": "item.completed", "item": {"type": "error", "message": warning}}:
            yield Notice(warning)
        case {"item": {"type": tool, "id": id} as item} if tool in _ARGUMENTS:
            if id not in called:  # Some items are reported only once they are complete.
                called.add(id)
                arguments = {name: item.get(name) for name in _ARGUMENTS[tool]}
                yield ToolCall(id, tool, json.dumps(arguments, ensure_ascii=False))
            if message["type"] == "item.completed":
                yield ToolResult(id, _output(item), item.get("status", "completed") != "completed")
        case _:
            pass


def _output(item: Json) -> str:
    # Not the keys: a subagent's thread id would resume its session.
    agents = [*(item.get("agents_states") or {}).values()]
    said = item.get("aggregated_output") or item.get("error") or item.get("result") or agents or ""
    return said if isinstance(said, str) else json.dumps(said, ensure_ascii=False)


def _usage(job: Job, total: Json) -> Usage:
    before = job.resume.usage if job.resume else Usage()
    return Usage(
        max(0, total["input_tokens"] - before.input_tokens),
        max(0, total["output_tokens"] - before.output_tokens),
    )
