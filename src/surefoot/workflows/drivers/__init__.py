"""Drivers run one step's prompt through a shell or a coding agent."""

from surefoot.workflows.drivers.capabilities import CAPABILITIES, Capabilities, Provider

__all__ = ["CAPABILITIES", "Capabilities", "Provider"]
