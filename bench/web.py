"""How soon the page shows a card after a send, and how soon a long conversation opens.

uv run python bench/web.py
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from surefoot.testing import Call, LoopbackProvider, Reply, Request, call

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from server.served import Served

TRIES = 7
EVENTS = 2000
TURNS = 40
ANSWER = "Some **words** on the files.\n\n| file | size |\n|---|---|\n| a.txt | 12 |"

# Times are taken in the page, once the frame that holds the thing has been painted.
WATCH = """
addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
const look = () => {
  if (!%s) return requestAnimationFrame(look);
  setTimeout(() => (window.took = performance.now() - (window.pressed ?? 0)));
};
look();
"""


def script(request: Request) -> str | Reply:
    if request.messages[-1].text == "Slowly":
        time.sleep(60)
    turn = sum(isinstance(message, Reply) for message in request.messages) + 1
    if turn % TURNS == 0:
        return f"End of turn {turn}."
    calls: list[Call] = [call("fs_search", pattern=f"{turn}-{n}") for n in range(2)]
    return Reply(ANSWER, tuple(calls))


def measure(browser: Browser, link: str, seen: str, message: str = "") -> float:
    with browser.new_context() as context:  # With an empty cache.
        page = context.new_page()
        page.add_init_script(WATCH % seen)
        page.goto(link)
        if message:
            page.get_by_role("textbox").fill(message)
            page.keyboard.press("Enter")
        return page.wait_for_function("() => window.took", polling=100).json_value()


def report(what: str, times: list[float]) -> None:
    print(f"{what}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        LoopbackProvider(script) as provider,
        Served(Path(home)) as served,
        sync_playwright() as playwright,
    ):
        served.use(provider)
        served.api.patch("/config", json={"runtime.contextWindow": 10_000_000})
        conversation, runs = served.run("Go")["conversation"], 1
        while (events := len(served.api.get(f"/log/{conversation}").json())) < EVENTS:
            served.api.post(f"/conversations/{conversation}/messages", json={"text": "Go on"})
            runs = len(served.settle(conversation)["runs"])

        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        link = f"{served.link}#/c/{conversation}"
        end = f"document.body?.textContent.includes('End of turn {runs * TURNS}.')"
        report(f"{events} events open", [measure(browser, link, end) for _ in range(TRIES)])
        card = "document.querySelector('.card')"
        report(
            "Send to card", [measure(browser, served.link, card, "Slowly") for _ in range(TRIES)]
        )
        print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
