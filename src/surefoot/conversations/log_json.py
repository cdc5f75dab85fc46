"""A log as `surefoot log -o json` and `Harness.log` give it. Light, as the CLI imports it."""

from collections.abc import Mapping
from typing import Any


def flattened(entry: Mapping[str, Any]) -> dict[str, Any]:
    """The event's own fields, beside its `position`, `run`, `seq` and `at`."""
    return {key: value for key, value in entry.items() if key != "event"} | entry["event"]
