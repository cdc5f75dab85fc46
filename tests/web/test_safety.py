from playwright.sync_api import expect
from server.served import Served
from web.steps import assert_accessible, button, say, thread

from surefoot.testing import LoopbackProvider, call

ARTIFACT = """<p id="said"></p><script>
const tried = async (name, act) => {
  try { await act(); said.append(`${name} open. `) } catch { said.append(`${name} shut. `) }
};
tried("storage", () => parent.localStorage.length)
  .then(() => tried("server", () => fetch("/healthz", { mode: "no-cors" })));
</script>"""


def test_a_models_html_stays_text_and_its_images_are_not_loaded(page, served, model):
    image = f"{served.url}/pixel.png"
    text = f"<b id='raw'>bold</b> ![chart]({image}) [link](javascript:void(0))"
    model([f"{text}\n\n| a |\n|-|\n| 1 |"])
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    say(page, "Show me")
    expect(thread(page).get_by_role("cell")).to_have_text("1")
    expect(thread(page)).to_contain_text("<b id='raw'>bold</b> [Image: chart] link")
    expect(thread(page).locator("img, a, #raw")).to_have_count(0)
    assert image not in asked


def test_an_html_artifact_runs_with_no_way_to_the_token_or_the_server(page, model):
    model([call("fs_write_file", path="pages/a b.html", content=ARTIFACT), "Done."])
    say(page, "Make a page")
    button(page, "pages/a b.html Web page").click()
    expect(page.frame_locator("iframe").locator("#said")).to_have_text("storage shut. server shut.")


def test_the_token_leaves_the_address_and_is_asked_for_where_it_is_wrong(page, served):
    expect(page).to_have_url(f"{served.url}/")
    page.goto(f"{served.url}/?token=wrong")
    page.get_by_label("Token").fill("also wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("does not know")
    assert_accessible(page)
    page.get_by_label("Token").fill(served.token)
    page.keyboard.press("Enter")
    expect(page.get_by_text("What shall we make?")).to_be_visible()


def test_the_page_and_the_command_say_when_the_server_has_no_sandbox(page, home, cli):
    script = [call("shell", command="true"), "Done."]
    with LoopbackProvider(script) as provider, Served(home, sandbox="off") as unconfined:
        unconfined.use(provider)
        page.goto(unconfined.link)
        say(page, "Run it")
        expect(thread(page).get_by_role("article")).to_contain_text("No sandbox")
        assert_accessible(page)
        id = page.url.rpartition("/")[2]
        # Once on the card, and once as the command starts, which is all that --must-pass shows.
        assert cli("resume", id, "--yes").stderr.count("No sandbox") == 2
