"""What every mapping in a manifest has in common."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

Flag = Annotated[bool, Field(strict=True)]
Count = Annotated[int, Field(strict=True, ge=0, lt=2**32)]
Positive = Annotated[int, Field(strict=True, gt=0, lt=2**32)]
Amount = Annotated[float, Field(strict=True, ge=0, allow_inf_nan=False)]
Text = Annotated[str, Field(pattern=r"\S")]
Name = Annotated[str, Field(pattern=r"^[^\s/][^\n/]*$", max_length=253)]
VariableName = Annotated[str, Field(pattern=r"^[^\s=]+$")]


class Section(BaseModel):
    """An unknown key here is an error."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        serialize_by_alias=True,
        use_attribute_docstrings=True,
        hide_input_in_errors=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if value is not None}


class CamelSection(Section):
    model_config = ConfigDict(alias_generator=to_camel)


class LenientSection(Section):
    """An unknown key here is dropped with a warning, since the format allows it."""


class Condition(LenientSection):
    engine: Literal["cel"] = "cel"
    when: Text
    """A CEL expression."""
    reason: str | None = None
