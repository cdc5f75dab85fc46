"""A command is quick because of what it does not import."""

import subprocess
import sys

import pytest
from support import wait_for

PYTHON = [sys.executable, "-X", "importtime"]
HEAVY = {"fastapi", "jinja2", "rich", "sqlalchemy", "uvicorn", "yaml"}
ONLY_WHEN_USED = {
    *("aiohttp", "alembic", "anthropic", "dbos", "docx", "genai_prices", "huggingface_hub"),
    *("litellm", "mcp", "numpy", "openai", "playwright", "pptx", "psycopg", "pypdfium2"),
    *("xllamacpp", "xlsxwriter"),
}


def imported(*arguments):
    done = subprocess.run([*PYTHON, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    lines = (line for line in done.stderr.splitlines() if line.startswith("import time:"))
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}
    assert "surefoot" in packages
    return packages


@pytest.mark.parametrize("arguments", [["-m", "surefoot", "--help"], ["-c", "import surefoot"]])
def test_help_and_the_bare_package_import_nothing_heavy(arguments):
    assert imported(*arguments) & {*HEAVY, *ONLY_WHEN_USED, "httpx2", "pydantic"} == set()


def test_a_command_imports_nothing_heavy_with_a_server_and_only_what_it_uses_without(home):
    task_list = ["-m", "surefoot", "task", "list"]
    with subprocess.Popen([sys.executable, "-m", "surefoot", "serve", "--port", "0"]) as server:
        try:
            wait_for((home / "server").exists)
            assert imported(*task_list) & (HEAVY | ONLY_WHEN_USED) == set()
        finally:
            server.terminate()
    assert imported(*task_list) & ONLY_WHEN_USED == set()
