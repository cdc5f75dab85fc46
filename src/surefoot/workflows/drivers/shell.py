"""A shell command as an agent."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import NamedTemporaryFile

from surefoot.tools.command import in_shell
from surefoot.tools.process import Process
from surefoot.tools.variables import ordinary
from surefoot.workflows.drivers.events import Notice
from surefoot.workflows.drivers.job import Failure, Job, Listener, Options, Result, beyond
from surefoot.workflows.drivers.relay import Relay
from surefoot.workflows.placeholders import UnsafePlaceholder, fill_command


def inherits(variable: str) -> bool:
    return ordinary(variable)


def unsupported(options: Options) -> list[str]:
    return beyond(options)


async def run(job: Job, listener: Listener) -> Result:
    if job.resume:
        return Result(Failure("driver_session_resume_failed", "A shell has no session to resume."))
    relay, prompt = Relay(job, listener), job.prompt.encode(errors="replace")
    if job.workspace_access == "none" or (job.workspace_access == "read" and not job.sandbox):
        access = f"workspaceAccess: {job.workspace_access}"
        await relay.emit(Notice(f"The shell driver does not enforce `{access}`."))

    async def converse(process: Process) -> Result:
        process.write(prompt if job.prompt_delivery == "stdin" else b"")
        process.close_stdin()
        return Result(text=await relay.output(process))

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
            return Result(Failure("driver_not_started", str(error)))
        return await relay.run(
            in_shell(command.script),
            converse,
            unsupported=unsupported(job.options),
            install="Set the driver's `binary` to a shell.",
            environment={**environment, **command.env},
            files=files,
        )
