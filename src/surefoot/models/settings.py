"""Which model to use, and how to reach it: as the environment says, or else as is stored."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from surefoot.kernel.errors import BadInput
from surefoot.models.choice import ModelChoice
from surefoot.models.ping import ModelTest, ping
from surefoot.store.settings import SettingStore

_KEY = "model"
_Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4096)]
_Blankable = Annotated[_Text | None, AfterValidator(lambda text: text or None)]


class ModelForm(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    model: _Blankable = None
    """As `provider/name`. Null is the embedded model."""
    light_model: _Blankable = None
    fallback_model: _Blankable = None
    """Takes over a run whose model is down or out of quota."""
    base_url: _Blankable = None
    api_key: _Text | None = None
    """Null keeps the saved key, if the provider and the base URL stay. Empty removes it."""

    def choice(self) -> ModelChoice:
        return ModelChoice(
            self.model, self.light_model, self.base_url, self.api_key or None, self.fallback_model
        )

    def endpoint(self) -> tuple[str | None, str | None]:
        """Where the key goes."""
        return self.choice().key_provider, self.base_url


class ModelView(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    model: str | None
    light_model: str | None
    fallback_model: str | None
    base_url: str | None
    has_key: bool
    from_environment: bool
    """The environment has chosen, so what is stored is not used."""
    problem: str | None
    """Why a message would be refused."""


def chosen(given: ModelChoice, stored: Mapping[str, object]) -> ModelChoice:
    """The two sources are never mixed, so the key of one cannot reach the endpoint of the other."""
    return given if given.is_set else _saved(stored).choice()


def _saved(stored: Mapping[str, object]) -> ModelForm:
    return ModelForm.model_validate(stored.get(_KEY, {}))


class ModelSettings:
    def __init__(self, given: ModelChoice, store: SettingStore) -> None:
        """`given`: by the environment or in Python."""
        self.given = given
        self._store = store

    async def choice(self) -> ModelChoice:
        return self.given if self.given.is_set else _saved(await self._store.all()).choice()

    async def view(self) -> ModelView:
        choice, problem = await self.choice(), None
        try:
            choice.check()
        except BadInput as error:
            problem = str(error)
        chat, light, fallback = (
            spec if spec is None or isinstance(spec, str) else spec.name
            for spec in (choice.chat, choice.light, choice.fallback)
        )
        return ModelView(
            model=chat,
            light_model=light,
            fallback_model=fallback,
            # A URL with a login in it is refused, but the login is a secret all the same.
            base_url=None if "@" in (choice.base_url or "") else choice.base_url,
            has_key=bool(choice.api_key),
            from_environment=self.given.is_set,
            problem=problem,
        )

    async def save(self, form: ModelForm) -> None:
        if self.given.is_set:
            raise BadInput(
                "The server's environment chooses the model. Unset SUREFOOT_MODEL, "
                "SUREFOOT_LIGHT_MODEL, SUREFOOT_BASE_URL, SUREFOOT_API_KEY and "
                "SUREFOOT_FALLBACK_*, and start it again."
            )
        form = await self._with_key(form)
        form.choice().check()
        await self._store.put({_KEY: form.model_dump()})

    async def test(self, form: ModelForm) -> ModelTest:
        """Where the environment has chosen, its model is asked and not the form's."""
        choice = self.given if self.given.is_set else (await self._with_key(form)).choice()
        return await ping(choice)

    async def _with_key(self, form: ModelForm) -> ModelForm:
        saved = _saved(await self._store.all())
        if form.api_key is None and form.endpoint() == saved.endpoint():
            return form.model_copy(update={"api_key": saved.api_key})
        return form
