import re
import shlex
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import pytest
import typer

from surefoot.cli.app import app
from surefoot.testing import LoopbackProvider, call

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
PROGRAMS = [
    pytest.param(code, id=page.name)
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
    if "asyncio.run(" in code
]
COMMANDS = {
    line: None
    for page in PAGES
    for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)
    for line in block.replace("\\\n", "").splitlines()
    if line.startswith("surefoot ")
}


@pytest.mark.parametrize("code", PROGRAMS)
def test_each_program_in_the_manual_runs(code, home, workspace, monkeypatch):
    with LoopbackProvider([call("price", sku="A-1"), "It costs 2.5."]) as server:
        monkeypatch.setenv("SUREFOOT_MODEL", "anthropic/claude-sonnet-5-5")
        monkeypatch.setenv("SUREFOOT_BASE_URL", server.url)
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "failed" not in done.stdout


@pytest.mark.parametrize("line", COMMANDS)
def test_each_command_in_the_manual_parses(line):
    _, *words = takewhile(
        lambda word: word not in ("|", ">", "&"), shlex.split(line, comments=True)
    )
    command = typer.main.get_command(app)
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    command.make_parser(typer.Context(command)).parse_args(words)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_in_the_manual_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / (path or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_the_chinese_readme_has_the_same_commands_links_and_figures():
    def facts(name):
        text = re.sub(r" +# .*|\(README[^)]*\)|#[a-z-]+(?=\))", "", (ROOT / name).read_text())
        return [re.findall(p, text, re.DOTALL) for p in (r"```.*?```", r"\]\(.*?\)")] + [
            set(re.findall(r"\d[\d,.]*\d", text))
        ]

    assert facts("README.zh.md") == facts("README.md")
