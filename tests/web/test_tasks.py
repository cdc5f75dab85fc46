from playwright.sync_api import expect
from web.steps import assert_accessible, button, card

from surefoot.testing import call


def status(page):
    return page.get_by_role("main").get_by_role("status")


def step(page, name):
    return page.get_by_role("region", name="Steps").get_by_role("button", name=name)


def confirm(page, opener, answer):
    button(page, opener).click()
    button(page.get_by_role("alertdialog"), answer).click()


def test_a_task_is_followed_paused_resumed_retried_and_cancelled(page, served, tmp_path):
    page.get_by_role("link", name="Tasks").click()
    expect(page.get_by_text("surefoot task create")).to_be_visible()
    assert_accessible(page)

    tolerated = {"on_failure": {"action": "continue"}}
    steps = [
        {"id": "lint", "command": "echo Untidy. >&2; exit 1", "behavior": tolerated},
        {"id": "build", "command": "echo Began.; until rm go 2>/dev/null; do sleep 0.1; done"},
    ]
    served.start_task(tmp_path, steps, name="Release", goal="Ship the release.")
    listed = page.get_by_role("main").get_by_role("link", name="Release")
    expect(listed).to_contain_text("1 step failed")
    assert served.api.get("/conversations").json() == []
    assert_accessible(page)

    listed.press("Enter")
    log = page.get_by_role("log", name="Log")
    expect(log).to_contain_text("Began.")
    button(page, "Pause").press("Enter")
    expect(status(page)).to_contain_text("Paused")
    expect(button(page, "Skip it")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(log.get_by_text("Began.")).to_have_count(2)
    (tmp_path / "go").touch()
    expect(step(page, "build")).to_contain_text("Done")

    step(page, "lint").click()
    expect(log).to_contain_text("Untidy.")
    expect(log).not_to_contain_text("Began.")
    confirm(page, "Retry Release", "Retry")
    expect(log.get_by_text("Untidy.")).to_have_count(2)
    confirm(page, "Cancel", "Cancel the task")
    expect(status(page)).to_contain_text("Cancelled")


def test_a_step_waits_for_approval_and_the_graph_shows_who_shares_a_session(
    page, served, model, tmp_path
):
    model(["A plan.", call("shell", command="echo built > built.txt"), "Built.", "It is good."])
    resumes = {"behavior": {"driverRequirements": {"sessionResume": True}}}
    steps = [{"id": "plan"}, {"id": "implement", **resumes}, {"id": "review"}]
    view = served.start_task(tmp_path, steps, goal="Build it.")
    page.set_viewport_size({"width": 375, "height": 740})
    page.emulate_media(color_scheme="dark")
    page.goto(f"{served.url}/#/tasks/{view['task']['id']}")

    asking = card(page, "implement wants to run shell")
    expect(asking).to_contain_text("echo built > built.txt")
    assert_accessible(page)
    assert not (tmp_path / "built.txt").exists()
    button(asking, "Approve").click()
    expect(status(page)).to_have_text("Done")
    assert (tmp_path / "built.txt").exists()
    expect(step(page, "plan session-1")).to_contain_text("shared with implement")
    expect(step(page, "review session-2")).not_to_contain_text("shared")
