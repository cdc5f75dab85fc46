"""Every other provider, through LiteLLM, which takes and gives Chat Completions."""

import json
import os
from collections.abc import AsyncGenerator
from importlib import import_module
from typing import Any

from surefoot.kernel.errors import BadInput
from surefoot.models.endpoint import Endpoint
from surefoot.models.failures import Failure, without_key
from surefoot.models.wire import Body, Json


class LiteLlmTransport:
    def __init__(self, endpoint: Endpoint) -> None:
        # Else it fetches two lists from GitHub, and loads whatever .env is nearby.
        os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
        os.environ["LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS"] = "True"
        os.environ["LITELLM_MODE"] = "PRODUCTION"
        litellm: Any = import_module("litellm")
        litellm.suppress_debug_info = True  # It prints to stdout.
        litellm.modify_params = True  # Lets a history with calls go out with no tools on offer.
        litellm.openai_key = "none"  # Else a provider with no key may be sent OPENAI_API_KEY.
        try:
            _, _, key, _ = litellm.get_llm_provider(endpoint.name, api_base=endpoint.url)
        except litellm.BadRequestError:
            raise BadInput(
                f"Neither surefoot nor LiteLLM knows the provider {endpoint.provider!r}. "
                "Check its spelling."
            ) from None
        self._key = endpoint.key or key
        self._litellm = litellm
        self._target = {"model": endpoint.name, "api_base": endpoint.url, "api_key": self._key}

    async def events(self, path: str, body: Body) -> AsyncGenerator[Json]:
        """LiteLLM chooses the path."""
        request = json.loads(b"".join(body)) | self._target
        try:
            stream = await self._litellm.acompletion(**request, max_retries=0, drop_params=True)
            try:
                async for chunk in stream:
                    yield chunk.model_dump(exclude_none=True)
            finally:
                await stream.aclose()
        except Exception as error:  # Its errors share no base class.
            headers = getattr(error, "litellm_response_headers", None)
            said = without_key(str(error), self._key)
            raise Failure(said, getattr(error, "status_code", None), headers) from None

    async def close(self) -> None:
        await self._litellm.close_litellm_async_clients()
