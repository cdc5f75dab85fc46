import asyncio
from concurrent.futures import ThreadPoolExecutor

from conversations.warning_agents import BOSS, CLERK, DELEGATES, warns
from playwright.sync_api import expect
from support import cast
from web.steps import assert_accessible, button, thread

from surefoot import Harness
from surefoot.testing import ScriptedModel, call


def test_each_job_ends_with_its_warnings_also_while_it_waits_and_in_a_fork(page, served):
    which = call("confirm_choice", question="Which?", options=["red", "blue"])
    first = [[warns("a", "Mended."), warns("b", "<b>One.</b>")], DELEGATES, "Done."]
    script = cast(
        boss=[*first, warns("d", "Three."), which],
        clerk=[[warns("a"), warns("c", "Two.", "<b>One.</b>")], "Looked."],
    )

    async def work():
        """In the server's data folder, as its own agents cannot be made to warn at will."""
        model = ScriptedModel(script)
        async with Harness(home=served.home, agents=[BOSS, CLERK], model=model) as harness:
            id = (await harness.run("Go", agent="boss")).conversation
            await harness.run("More", conversation=id)
            return await harness.fork(id)

    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
        page.goto(f"{served.url}/#/c/{pool.submit(asyncio.run, work()).result()}")
    notes = thread(page).get_by_role("note")
    expect(notes.first.get_by_role("listitem")).to_have_text(["<b>One.</b>", "Two."])
    expect(notes.last).to_have_text("1 warningThree.")
    expect(thread(page)).to_contain_text("Done.2 warnings<b>One.</b>Two.More")
    assert_accessible(page)
    button(page, "Inspector").click()
    expect(page.get_by_text("Warned you Mended.")).to_be_visible()
