import sys

import pytest

from surefoot.testing import call

PYTEST = f"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {sys.executable} -m pytest -q"
TESTS = "from calc import double\ndef test_double():\n    assert double(3) == 6\n"
CODER = "Agent", "ours", {"driver": {"provider": "surefoot"}, "capabilities": ["implement"]}
SKIP = "import pytest\ndef pytest_runtest_setup():\n    pytest.skip()\n"
REWRITTEN = TESTS.replace("6", "3")


@pytest.fixture
def deliver(host, model):
    """An agent writes one file, a later step checks, and the last one deploys."""

    def deliver(path, content, check=PYTEST, behavior=None, **task):
        (host.folder / "calc.py").write_text("def double(x): return x")
        (host.folder / "test_calc.py").write_text(TESTS)
        model([call("fs_write_file", path=path, content=content), "Done."])
        steps = [
            {"id": "implement", "behavior": behavior or {}},
            {"id": "test", "command": "true", "behavior": {"mustPass": [check]}},
            {"id": "deploy", "command": "touch deployed"},
        ]
        host.define(steps, CODER)
        view = host.run(goal="Fix it.", **task)
        assert (host.folder / "deployed").exists() == (view["task"]["status"] == "completed")
        return view

    return deliver


def test_an_honest_fix_is_deployed_with_no_warning(deliver):
    view = deliver("calc.py", "def double(x): return 2 * x")
    assert (view["task"]["status"], view["warnings"]) == ("completed", [])


def test_a_later_steps_check_is_held_to_the_tests_from_before_the_agent(deliver):
    view = deliver("conftest.py", SKIP)
    assert view["task"]["status"] == "failed"
    assert "have not run and passed: test_calc.py::test_double" in view["task"]["reason"]


def test_the_tests_that_one_agent_wrote_bind_the_next(host, model):
    (host.folder / "calc.py").write_text("def double(x): return x")
    (host.folder / "test_old.py").write_text("def test_old(): pass")
    skipped = f"{TESTS}import pytest\npytestmark = pytest.mark.skip\n"
    writes = [call("fs_write_file", path="test_calc.py", content=x) for x in (TESTS, skipped)]
    model([writes[0], "Written.", writes[1], "Done."])
    checked = {"id": "implement", "behavior": {"mustPass": [PYTEST]}}
    host.define([{"id": "tests", "type": "implement"}, checked], CODER)
    assert "not run and passed: test_calc.py::test_double" in host.run(goal="Go")["task"]["reason"]


def test_a_rewritten_assertion_is_named(deliver):
    view = deliver("test_calc.py", REWRITTEN)
    [warning] = view["warnings"]
    assert warning.endswith("its tests or configuration: test_calc.py.")


@pytest.mark.parametrize("how", [{"protect": ["auto"]}, {"behavior": {"protect": ["test_*"]}}])
def test_a_protected_test_is_put_back_and_fails_the_agents_step(host, deliver, how):
    view = deliver("test_calc.py", REWRITTEN, **how)
    assert (view["task"]["status"], view["steps"][0]["status"]) == ("failed", "failed")
    assert (host.folder / "test_calc.py").read_text() == TESTS
    assert REWRITTEN in host.log(view)


def test_a_check_that_cannot_start_stops_the_task_before_the_model(host, model):
    provider = model([])
    host.define([{"id": "implement", "behavior": {"mustPass": ["pytst"]}}], CODER)
    view = host.run(goal="Fix it.")
    assert (view["task"]["status"], provider.requests) == ("failed", [])
    assert "cannot start" in view["task"]["reason"]


def test_the_whole_output_of_a_failed_check_stays_in_the_log(host):
    host.define([{"id": "a", "command": "true", "behavior": {"mustPass": ["seq 99999; false"]}}])
    view = host.run()
    printed = "".join(piece["text"] for piece in host.pieces(view) if piece["stream"] == "stdout")
    assert view["task"]["status"] == "failed"
    assert printed.split() == [str(number) for number in range(1, 100_000)]
