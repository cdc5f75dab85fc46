"""How requests are changed for one model, as its server's refusals have shown that they must be.

A refusal costs no tokens, and unlike a table of models it is right about tomorrow's too.
"""

import re
from dataclasses import dataclass, replace

from surefoot.kernel.model import Request, ToolSpec, image_of
from surefoot.models.failures import Failure
from surefoot.models.presets import Route
from surefoot.models.wire import Json, WeakCache, encode
from surefoot.text.schemas import sendable_schema

FORCING, PICTURES, REASONING = "forcing", "pictures", "its earlier reasoning"
MIN_MAX_TOKENS = 2048

# Settings that a request can do without, and how a server says that it does not take them.
_DISPENSABLE = {
    "stream_options": r"stream_options|include_usage",
    "cache_control": r"cache_control",
    "include": r"encrypted content is not supported|\binclude\W+(is )?(not |un)",
    "temperature": r"^(?=.*temperature).*(support|deprecated|only)",
    "max_tokens": r"use .?max_completion_tokens",
    "thinking": r"thinking",
    "enable_thinking": r"enable_thinking",
    "response_format": r"format|schema",
}
_USE_RESPONSES = r"v1/responses|responses (api|endpoint)"
_BOUND = r"bound to a different conversation"
_STALE = rf"{_BOUND}|(invalid|corrupt\w*)\W+(thought.)?signature|encrypted.content|\brs_\w+"
_TOO_MANY_TOKENS = r"max_tokens.{0,80}(maximum|at most|range|less than|too large|exceed)"
_NO_FORCING = r"^(?=.*tool_choice).*(support|\bonly\b|may not)"
_TOO_MANY_PICTURES = (
    r"(too many|at most|up to|more than|maximum (number )?of) (\d+ )?(total )?image"
)
_CANNOT_SEE = (
    r"^(?!.*(unsupported|invalid).image(?![ _](input|url))|.*image_parse)"  # Just that picture.
    r".*(support|unknown variant|must be a string|text.only|multimodal|vision)"
)
_NAMED_SCHEMA = re.compile(
    r"(?:tools|function_declarations)[.\[](?P<index>\d+)\]?[a-z.]*\.(?:input_schema|parameters)"
    r"|schema for function \W*(?P<name>[\w-]+)"
)


@dataclass(frozen=True)
class Adjustments:
    route: Route
    binds_reasoning: bool
    default_max_tokens: int | None
    """For the protocol that requires a number."""
    max_pictures: int | None = None
    refused_schemas: frozenset[str] = frozenset()
    """By their tools' names."""
    refused: frozenset[str] = frozenset()
    refused_this_time: frozenset[str] = frozenset()
    """Where the cause may lie in one request, such as its tool or its picture."""

    def lasting(self) -> "Adjustments":
        return replace(self, refused_this_time=frozenset())

    def leaves_out(self, thing: str) -> bool:
        return thing in self.refused or thing in self.refused_this_time

    def request(self, request: Request) -> Request:
        if request.max_tokens is None and self.default_max_tokens:
            request = replace(request, max_tokens=self.default_max_tokens)
        if self.refused_schemas:
            tools, declared = (
                [_described(tool) if tool.name in self.refused_schemas else tool for tool in each]
                for each in (request.tools, request.declared)
            )
            request = replace(request, tools=tools, declared=declared)
        most = 0 if self.leaves_out(PICTURES) else self.max_pictures
        if most is not None and len(request.images) > most:
            named = filter(None, map(image_of, reversed(request.messages)))
            latest = [*dict.fromkeys(key for key in named if key in request.images)][:most]
            request = replace(request, images={key: request.images[key] for key in latest})
        return request

    def settings(self, settings: Json, *, force: bool) -> Json:
        if self.leaves_out("max_tokens") and "max_tokens" in settings:
            settings["max_completion_tokens"] = settings["max_tokens"]
        return {
            name: value
            for name, value in settings.items()
            if not self.leaves_out(_choice(force) if name == "tool_choice" else name)
        }

    def after(
        self, failure: Failure, sent: Request, settings: Json
    ) -> "tuple[Adjustments, str] | None":
        """What to try next, and how to say so. None if the request is not what is at fault."""

        def says(pattern: str) -> bool:
            return bool(re.search(pattern, failure.said, re.IGNORECASE | re.DOTALL))

        # llama.cpp refuses a picture with a 500.
        about_pictures = bool(sent.images) and says(r"image")
        is_refusal = failure.status in (400, 404, 415, 422) or (
            failure.status == 500 and about_pictures
        )
        if not is_refusal or failure.overflow or failure.out_of_credit:
            return None

        if self.route == "chat" and says(_USE_RESPONSES):
            return replace(self, route="responses"), "through the Responses API"
        if says(_STALE) and not says(_DISPENSABLE["include"]) and not self.leaves_out(REASONING):
            binds = self.binds_reasoning or says(_BOUND)
            return replace(self, binds_reasoning=binds)._without(REASONING, lasting=False)
        for setting, pattern in _DISPENSABLE.items():
            if setting in settings and says(pattern):
                return self._without(setting, lasting=not sent.force)
        most = self.default_max_tokens
        if most and most == sent.max_tokens and most > MIN_MAX_TOKENS and says(_TOO_MANY_TOKENS):
            return replace(self, default_max_tokens=most // 2), f"for {most // 2:,} tokens"
        if names := _suspected_schemas(failure, sent) - self.refused_schemas:
            how = f"with the schema of {', '.join(sorted(names)[:3])} as a description"
            return replace(self, refused_schemas=self.refused_schemas | names), how
        if about_pictures and len(sent.images) > 1 and says(_TOO_MANY_PICTURES):
            return replace(self, max_pictures=len(sent.images) // 2), "with fewer pictures"
        # These two are refused in too many ways to list.
        if "tool_choice" in settings and not about_pictures:
            return self._without(_choice(sent.force), lasting=says(_NO_FORCING))
        if sent.images:
            return self._without(PICTURES, lasting=says(_CANNOT_SEE))
        return None

    def _without(self, thing: str, *, lasting: bool) -> "tuple[Adjustments, str]":
        if lasting:
            return replace(self, refused=self.refused | {thing}), f"without {thing}"
        return replace(self, refused_this_time=self.refused_this_time | {thing}), f"without {thing}"


def _choice(force: bool) -> str:
    """A model that cannot be forced to call a tool may still be kept from calling one."""
    return FORCING if force else "a limit on its tools"


def _suspected_schemas(failure: Failure, sent: Request) -> set[str]:
    if found := _NAMED_SCHEMA.search(failure.said):
        for index, tool in enumerate(sent.tools):
            if found["index"] == str(index) or found["name"] == tool.name:
                return {tool.name}
    about_one = re.search(r"schema|function\.parameters", failure.said, re.IGNORECASE)
    return {tool.name for tool in sent.tools if tool.third_party and about_one}


@WeakCache
def _described(tool: ToolSpec) -> ToolSpec:
    """It takes any object, and the model reads in its description which it wants."""
    schema = encode(sendable_schema(tool.parameters, any_names=True)).decode()
    anything = {"type": "object", "properties": {}, "additionalProperties": True}
    return replace(
        tool, description=f"{tool.description}\n\nArguments: {schema}", parameters=anything
    )
