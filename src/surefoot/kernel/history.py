"""What the model sees. However events interleave, a call's result follows it at once."""

from surefoot.kernel.model import Message, Outcome, Prompt, Reply, image_of
from surefoot.kernel.tokens import message_tokens


class History:
    def __init__(self) -> None:
        self.messages: list[Message] = []
        self.tokens = 0
        self.images: set[str] = set()
        self._outcomes: dict[str, Outcome | None] = {}
        self._held: list[Prompt] = []

    def add_prompt(self, text: str, image: str | None = None) -> None:
        self._held.append(Prompt(text, image))
        self._settle()

    def add_reply(self, reply: Reply) -> None:
        self._extend([reply])
        self._outcomes = {call.id: None for call in reply.calls}

    def add_outcome(self, outcome: Outcome) -> None:
        self._outcomes[outcome.call.id] = outcome
        self._settle()

    def cut(self, kept: int | None) -> int:
        """The index that keeps so many replies. It never parts a call from its result."""
        if kept is None:
            return len(self.messages)
        if kept:
            return [i for i, m in enumerate(self.messages) if isinstance(m, Reply)][-kept]
        answered = (i + 1 for i, m in enumerate(self.messages) if not isinstance(m, Prompt))
        return max(answered, default=0)

    def compact(self, summary: str, kept: int | None) -> None:
        tail = self.messages[self.cut(kept) :]
        self.messages, self.tokens, self.images = [], 0, set()
        self._extend([Prompt(summary), *tail])

    def _settle(self) -> None:
        if all(self._outcomes.values()):
            self._extend([*filter(None, self._outcomes.values()), *self._held])
            self._outcomes, self._held = {}, []

    def _extend(self, messages: list[Message]) -> None:
        self.messages += messages
        self.tokens += sum(map(message_tokens, messages))
        self.images.update(filter(None, map(image_of, messages)))
