import http.client
import json
import re
import signal

import httpx2
import pytest
from server.served import Served

from surefoot.testing import LoopbackProvider


def test_every_api_route_needs_the_token(served):
    with httpx2.Client(base_url=served.url) as stranger:
        for path, methods in stranger.get("/openapi.json").json()["paths"].items():
            # A link to a file has a signature in the token's place.
            for method in () if path == "/healthz" or "{signature}" in path else methods:
                answer = stranger.request(method, re.sub(r"{\w+}", "x", path))
                assert answer.status_code == 401, (method, path)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:80"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(served, headers):
    answer = served.api.get("/config", headers=headers)
    assert answer.status_code == 403
    assert answer.json()["detail"]


@pytest.mark.parametrize(
    ("path", "limit"), [("/api/conversations", "8 MB"), ("/api/attachments?name=a.txt", "100 MB")]
)
def test_a_body_that_declares_too_much_is_refused_before_it_is_sent(served, path, limit):
    connection = http.client.HTTPConnection("127.0.0.1", served.port)
    connection.request("POST", path, headers=served.headers | {"Content-Length": str(2**30)})
    answer = connection.getresponse()
    assert answer.status == 413
    assert limit in json.load(answer)["detail"]
    connection.close()


def test_a_body_of_undeclared_length_is_refused_at_the_limit(served):
    assert served.api.post("/conversations", content=iter([b" " * 2**20] * 9)).status_code == 413


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_server_stops_quietly_with_a_stream_open_and_a_run_at_work(tmp_path, hold, stop):
    with (
        LoopbackProvider(lambda request: hold("Late.")) as provider,
        Served(tmp_path, "--allow-host", "box.example", "--drain", "0") as served,
    ):
        served.api.headers["Host"] = "box.example"
        served.use(provider)
        with served.api.stream("GET", f"/conversations/{served.send('Hello')}/events"):
            hold.reached.wait()
            served.process.send_signal(stop)
            said = "Draining for up to 0 s.\n" if stop == signal.SIGTERM else ""
            assert (served.process.wait(60), served.said.split("\n", 2)[2]) == (0, said)
    assert not (tmp_path / "server").exists()
