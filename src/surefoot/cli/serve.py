import sys
from typing import Annotated
from urllib.parse import urlencode

from typer import Option, Typer

app = Typer()

Drain = Annotated[
    float,
    Option(min=0, metavar="SECONDS", help="How long runs may take to finish a turn on SIGTERM."),
]
DRAIN_SECONDS = 20


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = 7426,
    host: Annotated[str, Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Also answer to this host name.")
    ] = None,
    drain: Drain = DRAIN_SECONDS,
) -> None:
    """Serve the web app and the API, and resume whatever is unfinished."""
    from surefoot.server.hosting import serve

    def announce(url: str, token: str) -> None:
        _say(f"Serving at {url}\nOpen {url}/?{urlencode({'token': token})}")

    serve(host, port, allow_host or [], drain, announce)


@app.command()
def worker(drain: Drain = DRAIN_SECONDS) -> None:
    """Share the work of the servers on the same Postgres."""
    from surefoot.server.worker_process import work

    def announce(id: str, shares: bool) -> None:
        _say(f"Working as {id}")
        if not shares:
            _say(
                "On SQLite a worker only fires triggers and takes over from processes that die. "
                "To share the work, set SUREFOOT_DATABASE_URL."
            )

    work(drain, announce)


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
