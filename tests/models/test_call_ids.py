import re

import httpx2
import pytest

from surefoot.testing import LoopbackProvider, call


@pytest.mark.parametrize("path", ["/messages", "/chat/completions"])
@pytest.mark.parametrize(("repeats", "distinct"), [(False, 2), (True, 1)])
def test_the_loopback_provider_repeats_call_ids_only_when_asked(path, repeats, distinct):
    said = [{"role": "user", "content": "Go."}]
    body = {"model": "x", "stream": True, "max_tokens": 9, "messages": said}
    with LoopbackProvider([call("f"), call("f")], repeats_ids=repeats) as provider:
        streams = [httpx2.post(provider.url + path, json=body).text for _ in range(2)]
    assert len(set(re.findall(r"(?:toolu|call)_\d+", "".join(streams)))) == distinct


async def test_ids_that_a_server_repeats_become_ids_of_our_own(connect, spec):
    with LoopbackProvider([call("weather"), call("weather")], repeats_ids=True) as provider:
        client = await connect(spec, provider)
        first, second = await client.ask(), await client.ask()
    assert first.calls[0].id != second.calls[0].id
