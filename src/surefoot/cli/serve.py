import sys
from typing import Annotated

from typer import Option, Typer

app = Typer()


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="N")] = 7426,
    host: Annotated[str, Option(metavar="H")] = "127.0.0.1",
) -> None:
    """Serve the API, and resume whatever is unfinished."""
    from surefoot.server.hosting import serve

    serve(host, port, lambda url, _: print(f"Serving at {url}", file=sys.stderr, flush=True))
