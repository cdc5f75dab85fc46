import os
from pathlib import Path

import pytest
from hypothesis import settings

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
