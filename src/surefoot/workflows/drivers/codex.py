"""Codex, through `codex exec --json`."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from surefoot.kernel.model import Usage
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

_KEYS = ("OPENAI_API_KEY", "CODEX_API_KEY")
_SESSION_VARIABLES = ("CODEX_THREAD_ID", "CODEX_SESSION_ID")
_STATE = CliState("CODEX_HOME", ".codex", ("config.toml", "AGENTS.md", "hooks.json", "rules"))
# A rule that allows a command also lets it out of the sandbox.
_ACCESS = {
    "none": ("--ignore-rules", "--disable=shell_tool", "--disable=view_image"),
    "read": ("--ignore-rules",),
    "write": (),
}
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
    with unset_script(*_SESSION_VARIABLES) as script:
        return await job_process.run(
            ["codex", *_arguments(job, script)],
            partial(_communicate, job, job_process),
            unsupported=unsupported(job.options),
            install="Install it with `npm install -g @openai/codex`.",
            environment={},
            files=[Path(script)],
            state=_STATE,
        )


def _arguments(job: Job, script: str) -> Iterator[str]:
    yield from ("exec", "--json", "--skip-git-repo-check")
    # A resumed thread keeps its first folder and sandbox unless it is told again.
    yield from (f"--cd={job.folder.absolute()}", f"--sandbox={_own_sandbox(job)}")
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
