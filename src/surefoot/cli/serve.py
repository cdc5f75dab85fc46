import sys
from typing import Annotated
from urllib.parse import urlencode

from typer import Option, Typer

app = Typer()


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="N")] = 7426,
    host: Annotated[str, Option(metavar="H")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Also answer to this host name.")
    ] = None,
) -> None:
    """Serve the web app and the API, and resume whatever is unfinished."""
    from surefoot.server.hosting import serve

    serve(host, port, allow_host or [], _announce)


def _announce(url: str, token: str) -> None:
    link = f"{url}/?{urlencode({'token': token})}"
    print(f"Serving at {url}\nOpen {link}", file=sys.stderr, flush=True)
