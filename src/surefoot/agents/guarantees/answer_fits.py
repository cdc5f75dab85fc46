"""The answer is JSON that fits a schema, whether an agent's file or a Python type gave it."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from surefoot.agents.prompts import prompt
from surefoot.kernel.calls import tools_of
from surefoot.kernel.errors import ToolError
from surefoot.kernel.events import Replied, Requested
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.model import ToolSpec
from surefoot.kernel.run import Run
from surefoot.kernel.tool import Fault, Tool, described
from surefoot.tools.schema import Schema, SchemaSignature

GIVE_ANSWER = "give_answer"
REMINDERS = 2
MAX_TRIES = 200
"""How many places in a reply are tried as the start of its JSON."""

_FENCED = re.compile(r"```\w*\n(.*?)```", re.DOTALL)


@dataclass(frozen=True)
class Shape:
    schema: Schema
    validate: Callable[[str], Sequence[Fault]] = lambda text: ()
    """What the schema cannot say, such as a type's own validators."""


class AnswerFits(Guarantee):
    """Reminds with the faults, forces a tool that has the schema, and unwraps JSON from prose."""

    def __init__(self, *shapes: Shape) -> None:
        self.shapes = shapes
        self._schemas = [shape.schema.text for shape in shapes]
        schema = dict(shapes[-1].schema.json)
        self._wrapped = schema.get("type") != "object" or "properties" not in schema
        parameters = _wrapping(schema) if self._wrapped else schema
        spec = ToolSpec(GIVE_ANSWER, prompt("give_answer"), parameters)
        self.tool = Tool(self._take, "read", False, False, SchemaSignature(spec))

    async def start(self, run: Run) -> None:
        run.tell(prompt("answer_due", schemas=self._schemas))

    async def focus(self, run: Run) -> Collection[str] | None:
        """Most models never need the tool, so it takes no room until it has been forced."""
        forced = run.state.rungs[self.name, "", "force"]
        return None if forced else tools_of(run).keys() - {GIVE_ANSWER}

    async def check(self, run: Run) -> Unmet | None:
        if self._faults(run.answer) == []:
            return None
        # What a halted run last said is work in progress, and no answer.
        halted = run.state.counts.halted
        said = [] if halted else [*json_in(run.answer)]
        if not halted and run.answer in self.shapes[-1].schema.json.get("enum", ()):
            said = [json.dumps(run.answer, ensure_ascii=False)]  # It only lacks its quotes.
        for text in [*said, *self._given(run)]:
            if self._faults(text) == []:
                return Unmet(
                    prompt("answer_wrapped"),
                    reminders=0,
                    fix=partial(run.say, text),
                    subject=f"reply {sum(isinstance(e, Replied) for e in run.state.events)}",
                )
        faults = described(self._faults(max(said, key=len, default="")) or [], "the answer")
        reason = prompt("answer_unfit", faults=faults, schemas=self._schemas)
        return Unmet(reason, reminders=REMINDERS, tool=GIVE_ANSWER)

    def _faults(self, text: str) -> list[Fault] | None:
        """None if it is not JSON at all."""
        try:
            value = _STRICT.decode(text)
        except (ValueError, RecursionError):
            return None
        each = (shape.schema.faults(value) or shape.validate(text) for shape in self.shapes)
        return [*next(filter(None, each), ())]

    async def _take(self, run: Run, arguments: dict[str, Any]) -> str:
        if (faults := self._faults(self._text(arguments))) != []:
            why = described(faults, "the answer") if faults else "it is not JSON"
            raise ToolError(f"Invalid answer. {why}. Correct it and call again.")
        return prompt("answer_taken")

    def _given(self, run: Run) -> Iterator[str]:
        """Through the tool, the latest first, and since the user last wrote."""
        taken = {
            o.call.id for o in run.state.outcomes if o.call.name == GIVE_ANSWER and not o.error
        }
        for event in reversed(run.state.events):
            if isinstance(event, Requested):
                return
            for call in reversed(event.reply.calls) if isinstance(event, Replied) else ():
                if call.id in taken:
                    with suppress(ToolError):  # The schema may have been edited since.
                        yield self._text(self.tool.parse(call.arguments))

    def _text(self, arguments: dict[str, Any]) -> str:
        return json.dumps(arguments["answer"] if self._wrapped else arguments, ensure_ascii=False)


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")


_STRICT = json.JSONDecoder(parse_constant=_refuse)


def json_in(reply: str) -> Iterator[str]:
    """The outermost values, the last first. A part of a broken or unfit one is never an answer."""
    for text in [*reversed(_FENCED.findall(reply)), reply]:
        found: list[str] = []
        with suppress(ValueError, RecursionError):
            _STRICT.decode(text)
            yield text.strip()
            continue
        end = 0
        for start in (m.start() for m in islice(re.finditer(r"[{\[]", text), MAX_TRIES)):
            if start < end:
                continue
            try:
                end = _STRICT.raw_decode(text, start)[1]
            except (ValueError, RecursionError):
                if re.match(r"\{\s*[\"']|\[\s*[\"'{\[\d]", text[start : start + 200]):
                    found = []
                    break
            else:
                # `[1]` amid a sentence is a citation.
                alone = not text[:start].rpartition("\n")[2].strip() or not text[end:].strip(
                    " .。\n"
                )
                found += [text[start:end]] if alone or text[start] == "{" else []
        yield from reversed(found)


def _wrapping(schema: dict[str, Any]) -> dict[str, Any]:
    """A tool takes only an object, so any other answer is its one field."""
    hoisted = {key: schema.pop(key) for key in ("$defs", "definitions") if key in schema}
    inner = {key: value for key, value in schema.items() if key not in ("$schema", "$id")}
    whole = {"type": "object", "properties": {"answer": inner}, "required": ["answer"], **hoisted}
    to_root = r'("\$ref": "#)(?="|/(?!\$defs/|definitions/))'
    return json.loads(re.sub(to_root, r"\1/properties/answer", json.dumps(whole)))


def answers_with_data(run: Run) -> bool:
    """Then no words may be added to its answer."""
    return any(isinstance(guarantee, AnswerFits) for guarantee in run.agent.guarantees)
