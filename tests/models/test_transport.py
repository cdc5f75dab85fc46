import json
import ssl
import threading
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import anthropic
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from surefoot.kernel.errors import BadInput, ModelError
from surefoot.testing import Prompt, Reply

WHOLE = {"choices": [{"delta": {"content": "Hi"}, "finish_reason": "stop"}]}


async def test_a_history_of_megabytes_arrives_whole(serve, connect, spec):
    history = [m for n in range(30) for m in (Prompt(f"{n}龙" * 20_000), Reply("Yes"))][:-1]
    await (await connect(spec, provider := serve("Hi"))).ask(*history)
    assert [m.text for m in provider.requests[0].messages] == [m.text for m in history]


async def test_a_whole_reply_is_kept_though_the_connection_then_breaks(canned, connect):
    body = f"data: {json.dumps(WHOLE)}\n\ndata: [DONE]\n\n".encode()
    canned.send(body, headers={"Content-Length": "9999"})
    client = await connect("openai/x", canned)
    assert ((await client.ask()).text, client.retries) == ("Hi", [])


@pytest.mark.parametrize("header", [{"Transfer-Encoding": "chunked"}, {"Content-Encoding": "gzip"}])
async def test_broken_http_is_retried_without_waiting_out_a_stall(shorten, canned, connect, header):
    shorten("transport.CHECK_SECONDS", 0.01)
    shorten("hosted.STALL_SECONDS", 20)
    canned.send(0.1, b"neither a chunk nor gzip\r\n", headers=header)
    canned.send(0.1, f"data: {json.dumps(WHOLE)}\n\n".encode())
    client = await connect("openai/x", canned)
    assert (await client.ask()).text == "Hi"
    assert "the connection failed" in client.retries[0].reason


async def test_messages_are_sent_in_the_version_that_anthropics_sdk_speaks(canned, connect):
    canned.text("anthropic/x")
    await (await connect("anthropic/x", canned, "k")).ask()
    theirs = anthropic.Anthropic(api_key="k").default_headers
    for name in ("anthropic-version", "Content-Type"):
        assert canned.headers[0][name] == theirs[name]
    assert canned.headers[0]["x-api-key"] == "k"


async def test_a_vendors_headers_go_along_with_its_key(monkeypatch, canned, connect):
    monkeypatch.setenv("OPENAI_BASE_URL", canned.url)
    monkeypatch.setenv("OPENAI_ORG_ID", "org")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gate: a:b\r\nnonsense\n")
    canned.text("openai/x")
    await (await connect("openai/x", None)).ask()
    sent = canned.headers[0]
    assert (sent["OpenAI-Organization"], sent["X-Gate"]) == ("org", "a:b")
    assert "OpenAI-Project" not in sent


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "http_proxy", "ALL_PROXY"])
async def test_a_proxy_is_used_with_its_login(monkeypatch, canned, serve, connect, variable):
    monkeypatch.setenv(variable, f"me:word@127.0.0.1:{canned.server_port}")
    canned.text("openai/x", "Proxied")
    assert (await (await connect("openai/x", serve("Direct"))).ask()).text == "Proxied"
    assert canned.headers[0]["Proxy-Authorization"] == f"Basic {b64encode(b'me:word').decode()}"


async def test_no_proxy_is_obeyed(monkeypatch, canned, serve, connect):
    monkeypatch.setenv("HTTP_PROXY", canned.url)
    monkeypatch.setenv("NO_PROXY", "localhost, 127.0.0.1")
    assert (await (await connect("openai/x", serve("Direct"))).ask()).text == "Direct"


@pytest.mark.parametrize("proxy", ["socks5://me:word@127.0.0.1:1", "http://me:word@127.0.0.1:x"])
async def test_a_proxy_that_cannot_work_is_refused_with_the_fix(
    monkeypatch, canned, connect, proxy
):
    monkeypatch.setenv("ALL_PROXY", proxy)
    with pytest.raises(BadInput, match="Set HTTP_PROXY") as refusal:
        await connect("openai/x", canned)
    assert "word" not in str(refusal.value)


async def test_a_refused_tunnel_does_not_show_the_proxys_login(monkeypatch, canned, connect):
    monkeypatch.setenv("HTTPS_PROXY", f"http://me:word@127.0.0.1:{canned.server_port}")
    with pytest.raises(ModelError, match="Unsupported method") as failure:
        await (await connect("openai/x", canned.url.replace("http", "https"))).ask()
    assert "word" not in str(failure.value)


@pytest.fixture
def secure(canned, tmp_path):
    """Another canned server, behind a certificate that signs itself."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), timedelta(1)
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(address, critical=False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    (file := tmp_path / "server.pem").write_bytes(certificate.public_bytes(pem) + secret)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(file)
    with type(canned)() as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.url = server.url.replace("http", "https")
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server, file
        server.shutdown()


async def test_a_certificate_must_be_trusted(monkeypatch, secure, connect):
    server, certificate = secure
    server.text("openai/x")
    with pytest.raises(ModelError, match="certificate"):
        await (await connect("openai/x", server)).ask()
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert (await (await connect("openai/x", server)).ask()).text == "Fine."
