"""Errors whose message is written for a person or a model, and is shown without a traceback."""


class SurefootError(Exception):
    """Its message names the thing, the cause and the next step."""


class BadInput(SurefootError):
    """The caller asked for something that cannot work."""


class NotFound(BadInput):
    """No conversation, run, card or agent has that name."""


class Stale(BadInput):
    """The card has been answered or set aside in the meantime."""


class ToolError(SurefootError):
    """Raised by a tool: the model gets the message as the call's result."""


class ModelError(SurefootError):
    """The model gave no reply, and asking again will not help."""


class Unavailable(ModelError):
    """The provider is down, or the account is out of quota. Another model may do."""


class ContextOverflow(ModelError):
    """The request is larger than the model's window."""
