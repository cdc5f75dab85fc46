"""surefoot as a user installs it, at work outside the checkout. The model is scripted.

By default the wheel takes the web app and Phaser that `make install` built. With
INSTALL_FROM="git sdist", the last commit is built from nothing, npm included.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import docx
import httpx2
import pytest

from surefoot.testing import LoopbackProvider

ROOT = Path(__file__).parents[1]
UV = shutil.which("uv") or ROOT / ".tools" / "bin" / "uv"
PROSE = "Sales rose in every region this quarter, and the supplier will raise its prices in May."

# Read before a test clears them: how to reach the registries, and where downloads are kept.
_DOWNLOADS = re.compile(r"PATH|\w+_PROXY|SSL_\w+|NODE_EXTRA_CA_CERTS|UV_\w*(INDEX|TLS)\w*", re.I)
DOWNLOADS = {name: value for name, value in os.environ.items() if _DOWNLOADS.fullmatch(name)}
CACHES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
DOWNLOADS["UV_CACHE_DIR"] = os.environ.get("UV_CACHE_DIR", str(CACHES / "uv"))


def run(*command, code=0, **options):
    done = subprocess.run(
        list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, text=True, **options
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done


def uv(scratch, *arguments, code=0, **variables):
    folders = {"HOME": scratch, "UV_TOOL_DIR": scratch / "tools", "UV_TOOL_BIN_DIR": scratch}
    environment = DOWNLOADS | folders | {"UV_PYTHON": sys.executable} | variables
    return run(UV, *arguments, code=code, cwd=scratch, env=environment)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """By way of an sdist, from which it must build with no npm."""
    scratch = tmp_path_factory.mktemp("dist")
    uv(scratch, "build", "--sdist", ROOT, "-o", scratch, HATCH_BUILD_NO_HOOKS="1")
    uv(scratch, "build", "--wheel", *scratch.glob("*.tar.gz"), "-o", scratch, PATH=scratch)
    return next(scratch.glob("*.whl"))


@pytest.fixture(params=os.environ.get("INSTALL_FROM", "wheel").split())
def surefoot(request, tmp_path):
    """The installed command."""
    (scratch := tmp_path / "installed").mkdir()
    if request.param == "wheel":
        # At the locked versions, so that CI downloads nothing new and fails only for our faults.
        locked = ["--frozen", "--no-emit-project", "--no-hashes", "-o", scratch / "locked.txt"]
        uv(scratch, "export", "--project", ROOT, *locked)
        source = ["--constraints", "locked.txt", request.getfixturevalue("wheel")]
    else:
        run("git", "clone", ROOT, clone := scratch / "clone")
        if request.param == "sdist":
            uv(scratch, "build", "--sdist", clone, "-o", scratch)
        source = [*scratch.glob("*.tar.gz")] or [f"git+{clone.as_uri()}"]
    uv(scratch, "tool", "install", *source)
    return scratch / "surefoot"


def test_once_installed_it_runs_the_main_job_the_web_app_and_a_game_check(
    surefoot, home, workspace, monkeypatch
):
    shutil.copytree(ROOT / "examples" / "materials", "materials")
    attached = [f"--attach={file}" for file in Path("materials").iterdir()]
    with LoopbackProvider(lambda _: PROSE) as provider:
        monkeypatch.setenv("SUREFOOT_MODEL", "openai/gpt-6.1-sol")
        monkeypatch.setenv("SUREFOOT_BASE_URL", provider.url)
        monkeypatch.setenv("SUREFOOT_API_KEY", "dummy")
        done = run(surefoot, "run", *attached, "--choose", 1, "-o", "json")
    assert "Warning" not in done.stderr, "every file was read"
    [report] = json.loads(done.stdout)["artifacts"]
    assert docx.Document(report["path"]).paragraphs[1].text == PROSE

    serve = [surefoot, "serve", "--port", "0"]
    with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(line.split()[-1] for line in server.stderr if line.startswith("Serving at"))
            with httpx2.Client(base_url=url, trust_env=False, timeout=None) as http:
                assets = re.findall(r'"\.?(/assets/[^"]+)"', http.get("/").text)
                assert {Path(asset).suffix for asset in assets} >= {".js", ".css"}
                assert all(http.get(path).is_success for path in [*assets, "/frame.html"])

            shutil.copytree(ROOT / "examples" / "games" / "slide", "game")
            verdict = json.loads(run(surefoot, "game", "check", "game", "-o", "json").stdout)
            assert {gate["name"]: gate["status"] for gate in verdict["gates"]}["ends"] == "pass"
            assert verdict == json.loads(Path("game/verdict.json").read_bytes())
        finally:
            server.terminate()


def test_every_file_of_the_package_is_in_the_wheel(wheel):
    files = (file for file in (ROOT / "src").rglob("*") if file.is_file() and file.suffix != ".pyc")
    packed = ZipFile(wheel).namelist()
    assert {file.relative_to(ROOT / "src").as_posix() for file in files} - set(packed) == set()


def test_building_without_npm_says_what_is_missing(tmp_path):
    failed = uv(tmp_path, "build", "--wheel", ROOT, "-o", tmp_path, code=1, PATH=tmp_path)
    assert "npm was not found" in failed.stderr
    assert "Traceback" not in failed.stderr
