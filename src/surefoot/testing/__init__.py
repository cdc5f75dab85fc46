"""Stand-ins for a model that follow a script, and are as strict as a real provider."""

from surefoot.kernel.model import Call, Outcome, Prompt, Reply, Request
from surefoot.testing._loopback import LoopbackProvider
from surefoot.testing._script import Fault, call
from surefoot.testing._scripted import ScriptedModel

__all__ = [
    "Call",
    "Fault",
    "LoopbackProvider",
    "Outcome",
    "Prompt",
    "Reply",
    "Request",
    "ScriptedModel",
    "call",
]
