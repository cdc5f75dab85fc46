import os
import shutil
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from surefoot.client.options import Choose, Format, Output, Yes, connect, show
from surefoot.client.text import printable
from surefoot.conversations.log_json import flattened
from surefoot.kernel.errors import BadInput

app = Typer()

PIPED_WIDTH = 300


@app.command()
def run(
    text: Annotated[str, Argument(help="The message. Attachments alone are enough.")] = "",
    attach: Annotated[
        list[Path] | None, Option("--attach", "-a", metavar="FILE", help="Attach a file.")
    ] = None,
    template: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A Word or PowerPoint file whose look documents take."),
    ] = None,
    format: Annotated[
        list[str] | None,
        Option(metavar="EXT", help="Make this file: docx, pptx, xlsx, pdf, html or md."),
    ] = None,
    workspace: Annotated[
        Path | None, Option(metavar="DIR", help="Where tools work. Default: the current folder.")
    ] = None,
    conversation: Annotated[str | None, Option(metavar="ID", help="Go on with this one.")] = None,
    agent: Annotated[str | None, Option(metavar="NAME", help="Default: main.")] = None,
    choose: Choose = None,
    yes: Yes = False,
    must_pass: Annotated[
        list[str] | None, Option(metavar="CMD", help="Fail unless this command comes to pass.")
    ] = None,
    protect: Annotated[
        list[str] | None,
        Option(metavar="auto|GLOB", help="Put back changes to these files. auto: the tests."),
    ] = None,
    check_network: Annotated[
        bool, Option("--check-network", help="Let the commands that must pass use the network.")
    ] = False,
    max_turns: Annotated[
        int | None, Option(min=1, metavar="N", help="The top agent's turn limit.")
    ] = None,
    output: Output = Format.text,
) -> None:
    """Send a message, files or both, and follow the work."""
    from surefoot.attachments.upload import upload_of
    from surefoot.client.caller import require_same_environment, this_folder, workspace_of
    from surefoot.client.follow import Follower

    # The shell turns `-a *.pdf` into one attachment and a message.
    if attach and os.path.isfile(text):  # noqa: PTH113 (Path.is_file raises for a long text)
        raise BadInput(f"{text} is a file, not a message. Put -a before each file.")
    folder = workspace.expanduser() if workspace else (None if conversation else Path())
    with connect() as client:
        require_same_environment(
            client, lambda: workspace_of(client, conversation) if conversation else folder
        )
        follower = Follower(client, choose=choose, yes=yes, as_json=output is Format.json)
        message = {
            "text": text,
            "attachments": follower.upload(attach or []),
            "templates": [
                client.upload("attachments", *upload_of(x))["id"] for x in template or []
            ],
            "formats": format or [],
            "workspace": folder and str(folder.absolute()),
            "agent": agent,
            "must_pass": must_pass or [],
            "protect": protect or [],
            "check_network": check_network,
            "max_turns": max_turns,
        }
        path = ("conversations", conversation, "messages") if conversation else ("conversations",)
        raise Exit(
            follower.follow(**client.call("POST", *path, body=message, params=this_folder()))
        )


@app.command()
def resume(
    id: Annotated[
        str | None, Argument(help="Default: this folder's newest unfinished one.")
    ] = None,
    choose: Choose = None,
    yes: Yes = False,
    output: Output = Format.text,
) -> None:
    """Go on with a conversation that waits, or whose process died, or that was stopped."""
    from surefoot.client.caller import require_same_environment, this_folder, workspace_of
    from surefoot.client.follow import Follower, words_to_continue

    with connect() as client:
        follower = Follower(client, choose=choose, yes=yes, as_json=output is Format.json)
        receipt = client.call("POST", "resume", params={"id": id} if id else this_folder())
        # A server takes over what a dead process left by itself, so nothing has started for us yet.
        require_same_environment(client, lambda: workspace_of(client, receipt["conversation"]))
        path = ("conversations", receipt["conversation"])
        if words := words_to_continue(client.call("GET", *path)):
            receipt = client.call("POST", *path, "messages", body={"text": words})
        raise Exit(follower.follow(**receipt))


@app.command()
def cancel(id: str) -> None:
    """Stop a conversation or a run, with all that it started."""
    with connect() as client:
        client.call("POST", "cancel", id)


@app.command()
def log(
    id: str,
    full: Annotated[bool, Option("--full", help="Print each text whole, not on one line.")] = False,
    output: Output = Format.text,
) -> None:
    """Print the events of a conversation or a run."""
    from surefoot.client.log_text import log_text

    with connect() as client:
        events = [flattened(entry) for entry in client.call("GET", "log", id)]
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPED_WIDTH
    show(events, "\n".join(log_text(events, None if full else width)), output)


@app.command()
def fork(
    id: str,
    at: Annotated[
        int | None, Option(metavar="N", help="The last event to keep, as `log` numbers them.")
    ] = None,
    workspace: Annotated[
        Path | None, Option(metavar="DIR", help="Where the fork works. Default: as the original.")
    ] = None,
    output: Output = Format.text,
) -> None:
    """Copy a conversation up to an event, and print the copy's id."""
    point = {"at": at, "workspace": workspace and str(workspace.expanduser().absolute())}
    with connect() as client:
        made = client.call("POST", "conversations", id, "fork", body=point)
        result = client.call("GET", "conversations", new := made["conversation"])
    show(made, new, output)
    if made["shared"]:
        print(printable(f"It shares {made['workspace']} with the original."), file=sys.stderr)
    waits = result["status"] == "waiting"
    step = f"resume {new}" if waits else f"run --conversation {new} TEXT"
    print(f"Go on with: surefoot {step}", file=sys.stderr)


@app.command()
def extract(file: Path) -> None:
    """Print the text that a model would get from a file or a folder."""
    from surefoot.attachments.upload import upload_of
    from surefoot.text.decoding import encodable

    name, content = upload_of(file)
    request = {"params": {"name": encodable(name)}, "content": content}
    with connect() as client:
        for item in client.stream("POST", "extract", "events", **request):
            match item:
                case {"type": "progress", "label": label}:
                    print(printable(label), file=sys.stderr)
                case {"type": "unreadable", "text": problem}:
                    raise BadInput(problem)
                case _:
                    print(printable(item["text"]) if sys.stdout.isatty() else item["text"])
