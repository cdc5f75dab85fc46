"""Posts a body through a provider's official SDK, and yields the events that come back."""

import json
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

            client, self._path = sdk.AsyncAnthropic, "/v1/messages"
            headers["X-Api-Key"] = key  # Some compatible servers read only this.
        else:
            import openai as sdk

            client, self._path = sdk.AsyncOpenAI, "/chat/completions"
            if endpoint.preset.key_variable != "OPENAI_API_KEY":
                headers |= {"OpenAI-Organization": sdk.omit, "OpenAI-Project": sdk.omit}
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
                self._path, content=body, cast_to=httpx2.Response, stream=True
            )
            async with aclosing(response):
                if "text/event-stream" not in response.headers.get("content-type", ""):
                    yield _whole(await response.aread())
                    yield DONE
                    return
                async for event in httpx2.EventSource(response, max_event_size=None):
                    if data := event.data.strip():
                        yield DONE if data == "[DONE]" else json.loads(data)
        except self._sdk.APIStatusError as error:
            refusal = error.response
            raise Failure(refusal.text, refusal.status_code, retry_after(refusal.headers)) from None
        except self._sdk.APIConnectionError as error:
            raise Failure(f"could not connect ({error.__cause__ or error})") from None
        except (httpx2.RequestError, OSError, json.JSONDecodeError) as error:
            raise Failure(f"the stream broke off ({error})") from None

    async def close(self) -> None:
        await self._client.close()


def _whole(body: bytes) -> Json:
    """The answer of a server that ignores `stream`."""
    try:
        return json.loads(body)
    except ValueError:
        raise Failure(f"the answer is not JSON ({body[:80]!r})") from None
