"""Claude Code, over its stream of JSON lines in both directions."""

import asyncio
import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from surefoot.kernel.model import Usage
from surefoot.tools.process import Process
from surefoot.tools.protected import RUN_OUTSIDE
from surefoot.tools.variables import ordinary
from surefoot.workflows.drivers.environment import CliState, unset_script
from surefoot.workflows.drivers.events import (
    AssistantText,
    DriverEvent,
    Notice,
    PermissionDenied,
    RequestFailed,
    ToolCall,
    ToolResult,
)
from surefoot.workflows.drivers.job import (
    HOSTED_SERVER,
    Job,
    JobFailure,
    JobListener,
    JobResult,
    JobStopped,
    Options,
)
from surefoot.workflows.drivers.job_process import UNFINISHED, JobProcess
from surefoot.workflows.drivers.json_lines import Json
from surefoot.workflows.drivers.protection import Protection

_KEYS = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")
_SESSION_VARIABLES = ("CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_CHILD_NOTES_DIR")
_SETTINGS = {
    *("CLAUDE_CONFIG_DIR", "CLAUDE_CODE_TMPDIR", "CLAUDE_CODE_MAX_RETRIES"),
    *("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY"),
    *("DISABLE_ERROR_REPORTING", "DISABLE_AUTOUPDATER"),
}
_STATE = CliState(
    "CLAUDE_CONFIG_DIR",
    ".claude",
    ("settings.json", "CLAUDE.md", "agents", "commands", "hooks", "plugins", "skills"),
)
# A tool that is absent is one that no rule can allow. Hooks and MCP servers could write too.
_ACCESS = {
    # A history with calls needs some tool on offer. Denying Read also stops `@file` in a prompt.
    "none": ("--tools=TaskStop", "--disallowedTools=Read(//**)", "--strict-mcp-config"),
    "read": ("--tools=Read,Glob,Grep", "--strict-mcp-config"),
    "write": (),
}
_INPUT_COUNTERS = ("inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")


def inherits(variable: str) -> bool:
    return (
        ordinary(variable) or variable.startswith("ANTHROPIC_") or variable in {*_KEYS, *_SETTINGS}
    )


def unsupported(options: Options) -> list[str]:
    return []


async def run(job: Job, listener: JobListener) -> JobResult:
    job_process, environment = JobProcess(job, listener, _KEYS), dict[str, str]()
    if (thinking := job.options.thinking_budget_tokens) is not None:
        environment["MAX_THINKING_TOKENS"] = str(thinking)
        await job_process.emit(
            Notice("A model that thinks adaptively ignores thinkingBudgetTokens.")
        )
    protection = await asyncio.to_thread(Protection.of, job)
    with unset_script(*_KEYS, *_SESSION_VARIABLES) as environment["CLAUDE_ENV_FILE"]:
        return await job_process.run(
            ["claude", *_arguments(job, protection)],
            partial(_communicate, job, job_process),
            unsupported=unsupported(job.options),
            install="Install it with `npm install -g @anthropic-ai/claude-code`.",
            environment=environment,
            files=[Path(environment["CLAUDE_ENV_FILE"])],
            state=_STATE,
        )


def _arguments(job: Job, protection: Protection | None) -> Iterator[str]:
    options = job.options
    yield from ("--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json")
    yield "--permission-prompt-tool=stdio"
    yield f"--permission-mode={'manual' if options.permission_mode == 'ask' else 'acceptEdits'}"
    yield from _ACCESS[job.workspace_access]
    settings: Json = {} if job.workspace_access == "write" else {"disableAllHooks": True}
    if protection:
        # Not `ask`, which holds for the file tools but not for `cat`, `cp` or `>` in a command.
        settings = {**settings, "permissions": {"deny": [*_deny_rules(protection)]}}
    values = {
        "settings": json.dumps(settings) if settings else None,
        "mcp-config": _mcp_config(*job.hosted) if job.hosted else None,
        "resume": job.resume and job.resume.id,
        "model": options.model,
        "effort": options.reasoning_effort,
        "max-turns": options.max_turns,
        "max-budget-usd": options.budget_cap_usd,
        "allowedTools": ",".join(options.allowed_tools) or None,
    }
    yield from (f"--{flag}={value}" for flag, value in values.items() if value is not None)


def _deny_rules(protection: Protection) -> Iterator[str]:
    anywhere = [f"{_pattern(protection.folder)}/**/{name}" for name in sorted(RUN_OUTSIDE)]
    others = [_pattern(place) for place in protection.places if place.name not in RUN_OUTSIDE]
    yield from (f"Edit({pattern})" for pattern in (*anywhere, *others))
    for secret in map(_pattern, protection.secrets):
        yield from (f"Read({secret})", f"Edit({secret})")


def _pattern(path: Path) -> str:
    """Two slashes start an absolute one. `?` stands for what would be syntax."""
    return "/" + re.sub(r"[\\*\[\](){}]", "?", str(path)).rstrip("/")


def _mcp_config(program: str, *arguments: str) -> str:
    # Without `alwaysLoad`, the model is given only their names, and has to search for the rest.
    server = {"type": "stdio", "command": program, "args": arguments, "alwaysLoad": True}
    return json.dumps({"mcpServers": {HOSTED_SERVER: server}})


def _check_hosted(init: Json) -> None:
    """The CLI would carry on without the tools, and exit 0."""
    servers = {server["name"]: server["status"] for server in init.get("mcp_servers", ())}
    if (status := servers.get(HOSTED_SERVER, "absent")) not in ("connected", "pending"):
        raise JobStopped(
            "driver_failed", f"The server of the hosted tools is {status} in Claude Code."
        )


async def _communicate(job: Job, job_process: JobProcess, process: Process) -> JobResult:
    _send(process, type="user", message={"role": "user", "content": job.prompt})
    results = list[Json]()
    async for message in job_process.messages(process):
        match message:
            case {"type": "system", "subtype": "init"}:
                await job_process.session_started(message["session_id"])
                if job.hosted:
                    _check_hosted(message)
            case {"type": "control_request"}:
                if answer := await _answer(job, job_process, process, message):
                    response = {"request_id": message["request_id"], **answer}
                    _send(process, type="control_response", response=response)
            case {"type": "result"}:  # A background task that ends later brings another.
                results.append(message)
                process.close_stdin()
            case _:
                for event in _events(message):
                    await job_process.emit(event)
    return _result(results)


def _send(process: Process, **message: object) -> None:
    process.write(json.dumps(message).encode() + b"\n")


async def _answer(
    job: Job, job_process: JobProcess, process: Process, message: Json
) -> Json | None:
    """None if the CLI withdraws the request, as when a hook has decided it."""
    request = message["request"]
    if request["subtype"] != "can_use_tool":
        return {"subtype": "error", "error": f"surefoot cannot answer {request['subtype']}."}
    call = _call(request.get("tool_use_id", ""), request["tool_name"], request["input"])
    withdrawal = {"type": "control_cancel_request", "request_id": message["request_id"]}
    may_ask = job.options.permission_mode != "deny"
    permitted = may_ask and await job_process.permit(call, process, withdrawal)
    if permitted is None:
        return None
    if permitted:
        verdict = {"behavior": "allow", "updatedInput": request["input"]}
    else:
        verdict = {"behavior": "deny", "message": "Permission was refused."}
        await job_process.emit(PermissionDenied(call.tool))
    return {"subtype": "success", "response": verdict}


def _call(id: str, tool: str, arguments: Json) -> ToolCall:
    return ToolCall(id, tool, json.dumps(arguments, ensure_ascii=False))


def _events(message: Json) -> Iterator[DriverEvent]:
    match message:
        case {"type": "system", "subtype": "api_retry"}:
            yield RequestFailed(f"{message.get('error')} (status {message.get('error_status')})")
        case {"type": "system", "subtype": "permission_denied"}:
            yield PermissionDenied(message["tool_name"])
        case {"type": "assistant" | "user", "message": {"content": [*blocks]}}:
            # A provider's error comes dressed as a reply, and again in the result.
            spoken = message["type"] == "assistant" and not message.get("error")
            for block in blocks:
                if block["type"] == "text" and spoken:
                    yield AssistantText(block["text"])
                elif block["type"] == "tool_use":
                    yield _call(block["id"], block["name"], block["input"])
                elif block["type"] == "tool_result":
                    text = _text(block.get("content") or "")
                    yield ToolResult(block["tool_use_id"], text, bool(block.get("is_error")))
        case _:
            pass


def _text(content: str | list[Json]) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(block.get("text", f"[{block['type']}]") for block in content)


def _result(results: list[Json]) -> JobResult:
    if not results:
        return UNFINISHED
    # `total_cost_usd` and `modelUsage` count from the start of the session.
    spent = [one for r in results for one in r.get("model_usage_since_last_result", {}).values()]
    usage, turns = Usage.total([*map(_usage, spent)]), sum(r["num_turns"] for r in results)
    last = results[-1]
    if last["is_error"]:
        reason = " ".join(last.get("errors", ())) or last.get("result") or last["subtype"]
        return JobResult(JobFailure("driver_failed", reason), usage=usage, turns=turns)
    return JobResult(text=last.get("result") or "", usage=usage, turns=turns)


def _usage(spent: Json) -> Usage:
    # For a model that it does not know, the CLI makes up a price.
    cost = None if spent.get("costBasis") == "unknown" else spent["costUSD"]
    return Usage(sum(spent[name] for name in _INPUT_COUNTERS), spent["outputTokens"], cost)
