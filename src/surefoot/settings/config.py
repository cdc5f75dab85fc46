"""What `config set` stores. A change applies from the next time that a run wakes."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveFloat, PositiveInt

from surefoot.text.validation import validated

ConfigValues = dict[str, bool | int | float | None]


class Config(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    material_intake: bool = Field(default=True, alias="runtime.materialIntake")
    material_intake_chars: NonNegativeInt = Field(
        default=12_000, alias="runtime.materialIntakeChars"
    )
    verify_documents: bool = Field(default=True, alias="runtime.verifyDocuments")
    context_window: Annotated[int, Field(ge=2048)] | None = Field(
        default=None, alias="runtime.contextWindow"
    )
    max_total_tokens: PositiveInt | None = Field(default=None, alias="runtime.maxTotalTokens")
    max_cost_usd: PositiveFloat | None = Field(default=None, alias="runtime.maxCostUsd")
    max_seconds: PositiveFloat | None = Field(default=None, alias="runtime.maxSeconds")
    max_concurrent_calls: PositiveInt | None = Field(
        default=None, alias="runtime.maxConcurrentCalls"
    )
    runs_per_worker: PositiveInt = Field(default=200, alias="runtime.runsPerWorker")
    cardflow: bool = Field(default=True, alias="ui.cardflow")

    @classmethod
    def of(
        cls, stored: Mapping[str, object], changes: Mapping[str, object] | None = None
    ) -> "Config":
        known = {field.alias for field in cls.model_fields.values()}
        values = {key: value for key, value in stored.items() if key in known}
        return validated(cls, {**values, **(changes or {})}, "Config")

    def values(self) -> ConfigValues:
        return self.model_dump(by_alias=True)
