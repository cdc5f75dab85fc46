"""On a real file system of 4 MB, which bubblewrap mounts for one shell script."""

import json
import subprocess
import sys

import pytest
from support import turn_of

from surefoot.testing import LoopbackProvider, call

SCRIPT = """
ballast=$SUREFOOT_HOME/ballast
fill() { cat /dev/zero > $ballast 2>/dev/null; truncate -s -$1 $ballast; }
surefoot() { "$0" -m surefoot "$@"; echo "exit $?" >&2; }
"""


@pytest.fixture
def on_small_disk(home, workspace, monkeypatch):
    def reply(request):
        turn = turn_of(request)
        return call("fs_search", pattern=f"{turn}{'x' * 20_000}") if turn < 20 else "Done."

    def run(script):
        disk = ["--dev-bind", "/", "/", "--size", str(4 << 20), "--tmpfs", str(home)]
        command = ["bwrap", *disk, "sh", "-c", SCRIPT + script, sys.executable]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    with LoopbackProvider(reply) as provider:
        monkeypatch.setenv("SUREFOOT_MODEL", "openai/gpt-6.1-sol")
        monkeypatch.setenv("SUREFOOT_BASE_URL", provider.url)
        yield run


def test_a_disk_that_fills_mid_run_is_named_and_the_run_resumes_once_there_is_room(on_small_disk):
    done = on_small_disk("""
        fill 600K; surefoot run Go
        rm $ballast; surefoot resume -o json
    """)
    assert "disk is full. Free some disk space. The run is kept" in done.stderr
    assert [line for line in done.stderr.splitlines() if line.startswith("exit")] == [
        "exit 1",
        "exit 0",
    ]
    assert json.loads(done.stdout.splitlines()[-1])["answer"] == "Done."


def test_a_disk_that_is_full_from_the_start_is_named(on_small_disk):
    done = on_small_disk("""
        fill 0; surefoot run Go; surefoot serve --port 0
        rm $ballast; surefoot config get
    """)
    assert done.stderr.count("Free some disk space") == 2, done.stderr
    assert done.stderr.endswith("exit 0\n")
