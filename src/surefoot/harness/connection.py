"""Which model to use, and how to reach it: as the environment says, or else as is stored."""

import asyncio
import time
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from surefoot.harness.models import ModelChoice
from surefoot.kernel.errors import BadInput, ModelError, SurefootError
from surefoot.kernel.model import Prompt, Request, Retry, Signal
from surefoot.kernel.run import seconds_since
from surefoot.models import open_model
from surefoot.store.settings import SettingStore

TEST_SECONDS = 30

_KEY = "model"
_Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4096)]
_Blankable = Annotated[_Text | None, AfterValidator(lambda text: text or None)]


class ModelForm(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    model: _Blankable = None
    """As `provider/name`. Null is the embedded model."""
    light_model: _Blankable = None
    base_url: _Blankable = None
    api_key: _Text | None = None
    """Null keeps the saved key, if the provider and the base URL stay. Empty removes it."""

    def choice(self) -> ModelChoice:
        return ModelChoice(self.model, self.light_model, self.base_url, self.api_key or None)

    def endpoint(self) -> tuple[str, str | None]:
        """Where the key goes: beside a local chat model, that is the light model's provider."""
        providers = ((spec or "local").partition("/")[0] for spec in (self.model, self.light_model))
        return next((each for each in providers if each != "local"), "local"), self.base_url


class ModelView(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    model: str | None
    light_model: str | None
    base_url: str | None
    has_key: bool
    from_environment: bool
    """The environment has chosen, so what is stored is not used."""
    problem: str | None
    """Why a message would be refused."""


class ModelTest(BaseModel):
    seconds: float
    problem: str | None


class Connection:
    """The two sources are never mixed, so the key of one cannot reach the endpoint of the other."""

    def __init__(self, given: ModelChoice, store: SettingStore) -> None:
        self._given = given if given != ModelChoice() else None
        self._store = store
        self._saved = ModelForm()

    @property
    def choice(self) -> ModelChoice:
        """As of the last `load`."""
        return self._given or self._saved.choice()

    def load(self, stored: Mapping[str, object]) -> None:
        self._saved = ModelForm.model_validate(stored.get(_KEY, {}))

    async def view(self) -> ModelView:
        self.load(await self._store.all())
        choice, problem = self.choice, None
        try:
            choice.check()
        except BadInput as error:
            problem = str(error)
        chat, light = (
            spec if spec is None or isinstance(spec, str) else spec.name
            for spec in (choice.chat, choice.light)
        )
        return ModelView(
            model=chat,
            light_model=light,
            # A URL with a login in it is refused, but the login is a secret all the same.
            base_url=None if "@" in (choice.base_url or "") else choice.base_url,
            has_key=bool(choice.api_key),
            from_environment=self._given is not None,
            problem=problem,
        )

    async def save(self, form: ModelForm) -> None:
        if self._given:
            raise BadInput(
                "The server's environment chooses the model. Unset SUREFOOT_MODEL, "
                "SUREFOOT_LIGHT_MODEL, SUREFOOT_BASE_URL and SUREFOOT_API_KEY, and start it again."
            )
        form = await self._with_key(form)
        form.choice().check()
        await self._store.put({_KEY: form.model_dump()})
        self._saved = form

    async def test(self, form: ModelForm) -> ModelTest:
        """Ask the chat model for a word. Where the environment has chosen, its model is asked."""
        began, problem = time.monotonic(), None
        try:
            choice = self._given or (await self._with_key(form)).choice()
            choice.check()
            await _greet(choice)
        except TimeoutError:
            problem = f"The model gave no answer in {TEST_SECONDS} s. Check the base URL."
        except SurefootError as error:
            problem = str(error)
        return ModelTest(seconds=seconds_since(began), problem=problem)

    async def _with_key(self, form: ModelForm) -> ModelForm:
        self.load(await self._store.all())
        if form.api_key is None and form.endpoint() == self._saved.endpoint():
            return form.model_copy(update={"api_key": self._saved.api_key})
        return form


async def _greet(choice: ModelChoice) -> None:
    def refuse_to_wait(signal: Signal) -> None:
        if isinstance(signal, Retry) and signal.seconds:
            raise ModelError(f"{signal.reason}.")

    spec = choice.chat
    if not (spec is None or isinstance(spec, str)):
        return
    model = await open_model(spec, **choice.access(spec), listen=refuse_to_wait)
    try:
        async with asyncio.timeout(TEST_SECONDS):
            await model.reply(Request("", [Prompt("Say OK.")], max_tokens=16), refuse_to_wait)
    finally:
        await model.close()
