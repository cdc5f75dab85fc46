from playwright.sync_api import expect
from web.steps import assert_accessible, button, say, shows_once

from surefoot.testing import Fault, LoopbackProvider


def test_a_first_start_explains_the_local_model_and_another_can_be_chosen(page, served):
    served.api.put("/model", json={})
    page.reload()
    expect(page.get_by_text("Using the embedded model")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Choose a model").click()
    with LoopbackProvider(["OK", "Hello there."]) as provider:
        page.get_by_role("textbox", name="Model", exact=True).fill("openai/scripted")
        page.get_by_label("Base URL").fill(provider.url)
        page.get_by_label("API key").fill("dummy-secret")
        button(page, "Test connection").click()
        expect(page.get_by_text("The model answered")).to_be_visible()
        button(page, "Save").click()
        expect(page.get_by_text("A key is saved")).to_be_visible()
        expect(page.get_by_label("API key")).to_have_value("")
        assert_accessible(page)
        page.get_by_role("link", name="New conversation").click()
        say(page, "Hello")
        shows_once(page, "Hello there.")


def test_a_models_download_shows_and_an_unknown_event_is_ignored(page, served):
    items = [
        '{"type":"entry","position":1,"run":"r","event":{"type":"started","agent":"main"}}',
        '{"type":"entry","position":2,"run":"r","event":{"type":"from_the_future"}}',
        '{"type":"live","run":"r","seq":2,"signal":'
        '{"type":"progress","label":"Downloading","done":5e8,"total":2e9}}',
    ]
    stream = "".join(f"data: {item}\n\n" for item in items)
    page.route("**/api/log/*", lambda route: route.fulfill(json=[]))
    page.route("**/events?*", lambda route: route.fulfill(body=stream))
    page.goto(f"{served.url}/#/c/any")
    expect(page.get_by_role("progressbar")).to_contain_text("500 of 2,000 MB")


def test_a_wrong_setting_is_refused_at_its_field_and_a_right_one_is_saved(page, served):
    page.goto(f"{served.url}/#/settings/agents")
    page.get_by_text("writer", exact=True).click()
    page.get_by_label("Temperature").fill("3")
    page.get_by_label("Prompt").fill("Write in verse.")
    expect(page.get_by_label("Temperature")).to_have_accessible_description(
        "Enter a number from 0 to 2."
    )
    assert_accessible(page)
    page.get_by_label("Temperature").fill("0.2")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved")).to_be_visible()
    writer = served.api.get("/agents/writer").json()
    assert (writer["prompt"], writer["temperature"]) == ("Write in verse.", 0.2)
    button(page, "Restore the built-in prompt").click()
    expect(page.get_by_label("Prompt")).not_to_have_value("Write in verse.")

    page.get_by_role("tab", name="Runtime").click()
    expect(page.get_by_label("Time limit")).to_be_visible()
    expect(page.get_by_text("runtime.")).to_have_count(0)  # Every key has its label.
    page.get_by_label("Time limit").fill("900")
    button(page, "Save").click()
    expect(page.get_by_text("Saved")).to_be_visible()
    assert served.api.get("/config").json()["runtime.maxSeconds"] == 900
    assert_accessible(page)


def test_the_language_and_the_theme_are_set_by_keyboard_and_kept(page, served):
    page.goto(f"{served.url}/#/settings/appearance")
    page.get_by_role("tab", name="Appearance").focus()
    for key in ("Tab", "ArrowRight", "Tab", "ArrowLeft"):
        page.keyboard.press(key)
    page.reload()
    expect(page.get_by_role("heading", name="设置")).to_be_visible()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert_accessible(page)


def test_a_fallback_model_is_saved_and_the_page_says_when_it_took_over(page, served):
    with LoopbackProvider([Fault(402, "No balance"), "Hello there."]) as provider:
        served.api.put("/model", json={"model": "openai/first", "base_url": provider.url})
        page.goto(f"{served.url}/#/settings/model")
        page.reload()
        page.get_by_label("Fallback model").fill("openai/second")
        button(page, "Save").click()
        expect(page.get_by_text("Saved", exact=True)).to_be_visible()
        page.get_by_role("link", name="New conversation").click()
        say(page, "Hello")
        shows_once(page, "openai/first was unavailable, so openai/second took over.")
