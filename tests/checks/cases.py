"""Real runners are slow, so CI runs the first few cases of each list. CHECKS=all runs them all."""

import os

import pytest

ALL = os.environ.get("CHECKS") == "all"


def cases(names, table, first=1):
    chosen = dict([*table.items()][: None if ALL else first])
    return pytest.mark.parametrize(names, chosen.values(), ids=chosen)


def objection(result):
    """Why a command that exited with 0 did not count."""
    assert result.status == "failed", result.warnings
    assert "does not count" in result.reason, result.reason
    return result.reason.partition("does not count")[2].partition("Its output")[0]
