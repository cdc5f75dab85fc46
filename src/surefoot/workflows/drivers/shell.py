"""A shell command as an agent."""

import asyncio
from contextlib import ExitStack
from pathlib import Path
from tempfile import NamedTemporaryFile

from surefoot.tools.command import in_shell
from surefoot.tools.process import Process
from surefoot.tools.report import listed
from surefoot.tools.variables import ordinary
from surefoot.workflows.drivers.events import Notice
from surefoot.workflows.drivers.job import (
    Job,
    JobFailure,
    JobListener,
    JobResult,
    Options,
    set_besides,
)
from surefoot.workflows.drivers.job_process import JobProcess
from surefoot.workflows.placeholders import UnsafePlaceholder, fill_command

NO_NETWORK = (
    "It ran in a sandbox with no network. If it needs one, give its step an ExecutionProfile with "
    "`mode: sandbox` and `network_mode: inherit`."
)
_CLOSED_TO_GIT = (
    "git would have to change what the sandbox protects, and would leave it half done: {}. Give "
    "the step an ExecutionProfile with that in `writable_paths`, or with `mode: host`."
)


def lacked_network(job: Job, result: JobResult) -> bool:
    """Whether that may be why it failed."""
    ran = result.failure and result.failure.code != "driver_not_started"
    return bool(ran and job.sandbox and not job.sandbox.network)


def inherits(variable: str) -> bool:
    return ordinary(variable)


def unsupported(options: Options) -> list[str]:
    return set_besides(options)


async def run(job: Job, listener: JobListener) -> JobResult:
    if job.resume:
        return JobResult(
            JobFailure("driver_session_resume_failed", "A shell has no session to resume.")
        )
    job_process, prompt = JobProcess(job, listener), job.prompt.encode(errors="replace")
    if job.workspace_access != "write" and not job.sandbox:
        access = f"workspaceAccess: {job.workspace_access}"
        await job_process.emit(Notice(f"With no sandbox, a shell does not enforce `{access}`."))

    async def communicate(process: Process) -> JobResult:
        process.write(prompt if job.prompt_delivery == "stdin" else b"")
        process.close_stdin()
        return JobResult(text=await job_process.output(process))

    with ExitStack() as stack:
        values, environment, files = dict(job.values), dict[str, str](), list[Path]()
        match job.prompt_delivery:
            case "arg":
                values["prompt"] = job.prompt
            case "env":
                environment["ORCH_PROMPT"] = job.prompt
            case "file":
                file = stack.enter_context(NamedTemporaryFile(buffering=0, prefix="surefoot-"))
                file.write(prompt)
                values["prompt_file"] = file.name
                files.append(Path(file.name))
            case "stdin":
                pass
        try:
            command = fill_command(job.command, values)
        except UnsafePlaceholder as error:
            return JobResult(JobFailure("driver_not_started", str(error)))
        if job.sandbox and (
            closed := await asyncio.to_thread(job.sandbox.closed_to_git, job.command)
        ):
            reason = _CLOSED_TO_GIT.format(listed(closed, job.sandbox.workspace))
            return JobResult(JobFailure("driver_not_started", reason))
        result = await job_process.run(
            in_shell(command.script),
            communicate,
            unsupported=unsupported(job.options),
            install="Set the driver's `binary` to a shell.",
            environment={**environment, **command.env},
            files=files,
        )
    if lacked_network(job, result):
        await job_process.emit(Notice(NO_NETWORK))
    return result
