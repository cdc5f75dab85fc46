import gc
import json
import os
import signal
import subprocess
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
import sqlalchemy as sa
from forked import Forked
from hypothesis import settings
from postgres import Postgres

from surefoot import Harness
from surefoot.testing import ScriptedModel

gc.set_threshold(50_000)  # The default spends a twentieth of the time on modules that all stay.

# After `make test &` in a script, Ctrl-C is ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# What downloads and subprocesses need. No key or endpoint of the developer's gets through.
KEPT = ("PATH", "LANG", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE")
KEPT_PREFIXES = ("HF_HUB_", "HF_ENDPOINT", "PYTEST_")
MODEL_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path_factory):
    for name in list(os.environ):
        if name not in KEPT and not name.startswith(KEPT_PREFIXES):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")


@pytest.fixture
def model_cache(monkeypatch):
    """Keeps downloaded models between test runs, outside the scratch HOME."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(MODEL_CACHE))


@pytest.fixture
def public_documents():
    folder = Path(__file__).parents[2] / "shared" / "documents"
    if not folder.is_dir():
        pytest.skip("the public test documents are not in ../shared/documents")
    return folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SUREFOOT_HOME", str(tmp_path / "data"))
    (tmp_path / "data").mkdir(exist_ok=True)
    return tmp_path / "data"


@pytest.fixture(scope="session")
def postgres():
    with Postgres(fsync=False) as server:  # The tests crash it, and never the machine.
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, home, monkeypatch):
    """Runs the test on each of the two. Gives an engine, for looking behind the harness."""
    url = f"sqlite:///{home / 'surefoot.db'}"
    if request.param == "postgres":
        url = request.getfixturevalue("postgres").database()
        monkeypatch.setenv("SUREFOOT_DATABASE_URL", url)
    return sa.create_engine(
        url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool
    )


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    (folder := tmp_path / "workspace").mkdir(exist_ok=True)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
async def start(home, workspace):
    """Opens a harness on a scripted model, and returns both."""
    async with AsyncExitStack() as stack:

        async def start(script, *agents, window=200_000, **options):
            model = ScriptedModel(script, window)
            harness = Harness(agents=agents, model=model, **options)
            return await stack.enter_async_context(harness), model

        yield start


@pytest.fixture
def cli(home, workspace, tmp_path_factory):
    """Runs the real command. `.json` on the result parses its stdout."""

    class Finished(subprocess.CompletedProcess):
        @property
        def json(self):
            return json.loads(self.stdout)

    def cli(*arguments, code=0):
        out, err = (folder := tmp_path_factory.mktemp("output")) / "out", folder / "err"
        returncode = Forked(arguments, stdout=out, stderr=err).wait(600)
        done = Finished(arguments, returncode, out.read_text(), err.read_text())
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stderr
        return done

    return cli


@pytest.fixture
def notes(tmp_path):
    """Three small files with nothing in common."""
    (folder := tmp_path / "notes").mkdir()
    texts = {
        "ferry.txt": "The ferry carried 4,200 passengers across the harbour in March.",
        "orchard.md": "The orchard yielded 31 crates of apricots despite a late frost.",
        "library.csv": "branch,loans\nRiverside,918\nHilltop,407\n",
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    return [folder / name for name in texts]
