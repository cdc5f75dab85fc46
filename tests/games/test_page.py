import select
import socket

import pytest

from surefoot.games.inputs import Wait
from surefoot.games.playing.plays import play

pytestmark = pytest.mark.asyncio(loop_scope="session")

CALL = """
async function call(tcp, udp) {
  const peer = new RTCPeerConnection({ iceServers: [
    { urls: `stun:${udp}` },
    { urls: `turn:${tcp}?transport=tcp`, username: "a", credential: "b" },
  ] });
  peer.createDataChannel("a");
  await peer.setLocalDescription();
  while (peer.iceGatheringState !== "complete") await new Promise((go) => setTimeout(go, 20));
}
"""


@pytest.fixture
def listeners():
    """Our own TCP and UDP addresses, and a function that says which of them were reached."""
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        addresses = [f"127.0.0.1:{each.getsockname()[1]}" for each in (tcp, udp)]
        yield *addresses, lambda: select.select([tcp, udp], [], [], 0)[0]


async def test_a_game_reaches_no_other_origin_and_is_told_so(browser, tiny, listeners):
    tcp, udp, reached = listeners
    folder = tiny(
        top=CALL,
        create=f"""
        fetch("http://{tcp}/fetch").catch(() => {{}});
        new WebSocket("ws://{tcp}/socket");
        new Worker(URL.createObjectURL(new Blob(["fetch('http://{tcp}/worker').catch(() => 0)"])));
        open("http://{tcp}/popup");
        document.head.insertAdjacentHTML("beforeend", '<link rel=preconnect href="http://{tcp}">');
        call("{tcp}", "{udp}");
        this.time.delayedCall(100, () => (location.href = "http://{tcp}/away"));
        """,
    )
    recording = await play(folder, [Wait(wait=30)], browser=browser)
    assert not reached()
    assert recording.ran_to_end
    for words in ("/fetch was refused", "/socket was refused", "WebRTC was refused", "/away"):
        assert words in " ".join(recording.errors)


async def test_the_browser_has_no_network_even_without_the_pages_policy(browser, listeners):
    tcp, udp, reached = listeners
    async with await browser.new_page() as page:
        await page.evaluate(f"""async () => {{
            {CALL}
            await new Promise((closed) => (new WebSocket("ws://{tcp}").onclose = closed));
            await call("{tcp}", "{udp}");
        }}""")
    assert not reached()


async def test_links_and_dots_lead_to_no_file_outside_the_folder(browser, tiny, tmp_path):
    folder = tiny(
        create="""
        for (const path of ["own.txt", "link.txt", "..%2Fprivate.txt", ".env",
          "alias.txt", "node_modules/a.js"]) {
          fetch(path).then((response) => (this.state[path] = response.ok));
        }""",
        files={"own.txt": "mine", ".env": "private", "node_modules/a.js": "0"},
    )
    (tmp_path / "private.txt").write_text("private")
    (folder / "link.txt").symlink_to(tmp_path / "private.txt")
    (folder / "alias.txt").symlink_to("own.txt")
    recording = await play(folder, [], browser=browser)
    state = recording.shots[0].state
    assert {path for path in state if state[path] is True} == {"own.txt", "alias.txt"}
    assert len(recording.refusals) == 4
    assert "node_modules/a.js is not one of the game's own files" in " ".join(recording.refusals)
