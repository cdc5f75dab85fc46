"""Posts a body through a provider's official SDK, and yields the events that come back."""

import json
import os
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

import httpx2

from surefoot.models.endpoint import Endpoint
from surefoot.models.failures import Failure, retry_after
from surefoot.models.wire import DONE, Json


class SdkTransport:
    def __init__(self, endpoint: Endpoint) -> None:
        # With no key at all, an SDK would go looking for its own vendor's.
        key = endpoint.key or "none"
        headers: dict[str, Any] = {"Authorization": f"Bearer {key}"}
        if endpoint.preset.route == "messages":
            import anthropic as sdk

            client, vendor, self._path = sdk.AsyncAnthropic, "ANTHROPIC", "/v1/messages"
            headers["X-Api-Key"] = key  # Some compatible servers read only this.
        else:
            import openai as sdk

            client, vendor, self._path = sdk.AsyncOpenAI, "OPENAI", "/chat/completions"
        if endpoint.preset.key_variable != f"{vendor}_API_KEY":
            ours = {name.lower() for name in headers}
            headers |= {name: sdk.omit for name in _ambient(vendor) if name.lower() not in ours}
        self._sdk = sdk
        # HostedModel retries and times out, because the SDKs do neither once a stream has begun.
        self._client = client(
            api_key=key,
            base_url=endpoint.url,
            default_headers=headers,
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=10),
        )

    async def events(self, body: bytes) -> AsyncGenerator[Json]:
        try:
            response = await self._client.post(
                self._path,
                content=body,
                cast_to=httpx2.Response,
                stream=True,
                options={"follow_redirects": False},  # They would carry the key along.
            )
            async with aclosing(response):
                # Some servers ignore `stream`.
                if "text/event-stream" not in response.headers.get("content-type", ""):
                    yield json.loads((await response.aread()).decode(errors="replace"))
                    yield DONE
                    return
                async for event in httpx2.EventSource(response, max_event_size=None):
                    if data := event.data.strip():
                        yield DONE if data == "[DONE]" else json.loads(data)
        except self._sdk.APIStatusError as error:
            refusal = error.response
            raise Failure(refusal.text, refusal.status_code, retry_after(refusal.headers)) from None
        except (self._sdk.APIConnectionError, httpx2.RequestError, OSError) as error:
            cause = str(error.__cause__ or "") or error
            raise Failure(f"the connection failed ({cause})") from None
        except json.JSONDecodeError as error:
            raise Failure(f"the answer is not JSON ({error.doc})") from None

    async def close(self) -> None:
        await self._client.close()


def _ambient(vendor: str) -> list[str]:
    """The headers that an SDK fills from the environment, which are for its own vendor alone."""
    lines = os.environ.get(f"{vendor}_CUSTOM_HEADERS", "").splitlines()
    custom = [line.partition(":")[0].strip() for line in lines if ":" in line]
    return ["OpenAI-Organization", "OpenAI-Project", *custom]
