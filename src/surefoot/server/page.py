"""The web app's own files, which need no token."""

from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

BUILT = Path(__file__).with_name("built")

_PAGE_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# An HTML artifact or a game runs in the frame, with no origin and no network.
_FRAME_POLICY = (
    "sandbox allow-scripts; default-src data: blob: 'unsafe-inline' 'unsafe-eval'; "
    "connect-src data: blob:; frame-src 'none'; object-src 'none'; "
    "form-action 'none'; frame-ancestors 'self'"
)

router = APIRouter(include_in_schema=False)


@router.get("/")
async def page() -> FileResponse:
    return _built("index.html", {"Content-Security-Policy": _PAGE_POLICY})


@router.get("/frame.html")
async def frame() -> FileResponse:
    return _built("frame.html", {"Content-Security-Policy": _FRAME_POLICY})


@router.get("/assets/{name}")
async def asset(name: str) -> FileResponse:
    if name not in (file.name for file in BUILT.glob("assets/*")):
        raise HTTPException(404, "The web app has no such file. Reload the page.")
    # Each name holds a hash of the content.
    return _built(f"assets/{name}", {"Cache-Control": "max-age=31536000, immutable"})


def _built(name: str, headers: dict[str, str]) -> FileResponse:
    if not (BUILT / name).is_file():
        raise HTTPException(503, "The web app is not built. Run `make install`, then reload.")
    return FileResponse(BUILT / name, headers=headers)
