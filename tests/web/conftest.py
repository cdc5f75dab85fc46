import pytest
from playwright.sync_api import expect, sync_playwright
from server.fixtures import _served, hold, model, served  # noqa: F401

from surefoot.games.chromium import FLAGS, find_chromium

expect.set_options(timeout=30_000)

# Those that save work. The others cut off the network, and so would hide what the page lets out.
QUICK_FLAGS = [flag for flag in FLAGS if flag.startswith("--disable-")]


# Not for the session: Playwright keeps an event loop running, and async tests could start none.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUICK_FLAGS)


@pytest.fixture
def device():
    """A module that needs another overrides this."""
    return {}


@pytest.fixture
def page(browser, served, device):  # noqa: F811
    """Opened by the printed link. No test may leave an error in the page."""
    errors = []
    with browser.new_context(locale="en-US", reduced_motion="reduce", **device) as context:
        context.on("weberror", lambda thrown: errors.append(thrown.error))
        page = context.new_page()
        page.goto(served.link)
        yield page
    assert not errors
