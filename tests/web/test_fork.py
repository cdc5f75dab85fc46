from playwright.sync_api import expect
from web.steps import assert_accessible, button, shows_once, thread

from surefoot.testing import call


def test_a_choice_is_made_again_in_a_fork_from_the_inspector(page, served, model):
    model([call("confirm_choice", question="Which?", options=["red", "blue"]), "Red.", "Blue."])
    waiting = served.run("Paint")
    id = waiting["conversation"]
    served.api.post(f"/conversations/{id}/cards/{waiting['cards'][0]['id']}", json={"answer": "1"})
    page.goto(f"{served.url}/#/c/{id}")
    shows_once(page, "Red.")

    button(page, "Inspector").click()
    page.get_by_text("Asked you").click()
    assert_accessible(page)
    button(page, "Fork from here").click()
    expect(thread(page).get_by_text("Red.", exact=True)).to_have_count(0)
    thread(page).get_by_role("button", name="blue").click()
    shows_once(page, "Blue.")
    assert served.settle(id)["answer"] == "Red."
