"""Events as JSON that any database takes."""

import json
from typing import Annotated

from pydantic import Field, TypeAdapter

from surefoot.kernel.events import Event
from surefoot.text.decoding import encodable

_events: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
_encoder = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=vars)


def encode(value: object) -> str:
    """JSON escapes a NUL, which Postgres would refuse."""
    return encodable(_encoder.encode(value))


def decode(body: str) -> Event:
    return _events.validate_json(body)
