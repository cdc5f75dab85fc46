import re
import subprocess
import sys
from pathlib import Path

import pytest

from surefoot.testing import LoopbackProvider, call

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PROGRAMS = [
    pytest.param(code, id=page.name)
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
    if "asyncio.run(" in code
]


@pytest.mark.parametrize("code", PROGRAMS)
def test_each_program_in_the_manual_runs(code, home, workspace, monkeypatch):
    with LoopbackProvider([call("price", sku="A-1"), "It costs 2.5."]) as server:
        monkeypatch.setenv("SUREFOOT_MODEL", "openai/scripted")
        monkeypatch.setenv("SUREFOOT_BASE_URL", server.url)
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "failed" not in done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_in_the_manual_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
