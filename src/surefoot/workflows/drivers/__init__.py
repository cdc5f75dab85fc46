"""Drivers run one step's prompt through a shell or a coding agent."""

from collections.abc import Mapping

from surefoot.workflows.drivers import claude, codex, shell
from surefoot.workflows.drivers.capabilities import CAPABILITIES, Capabilities, Provider
from surefoot.workflows.drivers.job import (
    Driver,
    Job,
    JobFailure,
    JobListener,
    JobResult,
    Options,
    Session,
)

__all__ = [
    "CAPABILITIES",
    "DRIVERS",
    "Capabilities",
    "Driver",
    "Job",
    "JobFailure",
    "JobListener",
    "JobResult",
    "Options",
    "Provider",
    "Session",
]

DRIVERS: Mapping[str, Driver] = {"shell": shell, "claude": claude, "codex": codex}
"""Those that run a process. The `surefoot` driver is a run of our own, and needs the harness."""
