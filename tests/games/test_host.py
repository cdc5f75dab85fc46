import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.mark.asyncio(loop_scope="session")
async def test_an_installed_game_plays_on_a_phone_from_a_static_server(
    cli, players_browser, example, tmp_path
):
    cli("game", "host", example("mini-goose"))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        home, asked = f"http://127.0.0.1:{server.server_port}/mini-goose/", []
        phone = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
        async with await players_browser.new_page(**phone) as page:
            page.set_default_timeout(120_000)
            page.on("request", lambda request: asked.append(request.url))
            await page.goto(home)
            await page.wait_for_function("window.__tier2Booted && __tier2Frame() > 2")
            canvas = await page.locator("canvas").bounding_box()
            await page.touchscreen.tap(180, canvas["y"] + 510 * 0.75)
            await page.wait_for_function("__gameState().ovens[1]")
        server.shutdown()
    assert canvas == {"x": 0, "y": 70, "width": 360, "height": 600}
    assert all(url.startswith(home) for url in asked)


def test_the_command_installs_the_host_again_but_spares_a_page_of_the_users(cli, tiny):
    cli("game", "host", folder := tiny())
    (folder / "surefoot" / "phaser.js").write_text("outdated")
    cli("game", "host", folder)
    assert (folder / "surefoot" / "phaser.js").stat().st_size > 1e6

    (folder / "index.html").write_text("<h1>Mine</h1>")
    assert "a page of your own" in cli("game", "host", folder, code=2).stderr
    assert (folder / "index.html").read_text() == "<h1>Mine</h1>"
