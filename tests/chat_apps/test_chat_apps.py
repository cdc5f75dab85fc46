"""Histories as real apps change them, and as several people happen to share them."""

import base64
import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from support import cast, heard

from surefoot.testing import Fault, call


@pytest.fixture
def ask(served):
    """Takes the turns' contents, the user's first. The reply is empty if the run failed."""

    def ask(*turns, system=None, last=(), model="main"):
        messages = [{"role": "system", "content": system}] if system else []
        messages += [
            {"role": ("user", "assistant")[n % 2], "content": x} for n, x in enumerate(turns)
        ]
        body = {"model": model, "messages": [*messages, *last], "stream": True, "top_p": 1}
        stream = served.api.post(f"{served.url}/v1/chat/completions", json=body).raise_for_status()
        chunks = map(json.loads, re.findall(r"(?m)^data: (\{.*)", stream.text))
        return "".join(x["delta"].get("content", "") for c in chunks for x in c.get("choices", ()))

    return ask


def conversations(served):
    return len(served.api.get("/conversations").json())


def with_file(text, content):
    file = {"filename": "pay.txt", "file_data": base64.b64encode(content.encode()).decode()}
    return [{"type": "text", "text": text}, {"type": "file", "file": file}]


def open_webui(text):
    source = f'<source id="1" name="a.txt">Found for {text}</source>'
    return f"### Task:\nUse the sources.\n\n<context>\n{source}\n</context>\n\n{text}"


def lobechat(text):
    page = f"<current_page_context>Found for {text}</current_page_context>"
    opening = "<!-- SYSTEM CONTEXT (NOT PART OF USER QUERY) -->"
    return f"{text}\n\n{opening}\n{page}\n<!-- END SYSTEM CONTEXT -->"


@pytest.mark.parametrize("wrapped", [open_webui, lobechat])
def test_a_card_is_answered_in_an_app_that_adds_to_the_last_message(ask, served, model, wrapped):
    model(cast(main=[call("shell", command="echo $((6*7))"), heard]))
    question = ask(wrapped("算一下这个数"))
    assert "允许吗" in question
    reply = ask("算一下这个数", question, wrapped("是"))
    assert "Found for 算一下" in reply and "42" in reply and conversations(served) == 1


def test_nextchat_drops_quoted_lines_and_asks_for_a_summary_as_the_system(ask, served, model):
    provider = model(["It says:\n\n> Go on.\n\nSo go.", "Yes.", "A summary"])
    ask("Quote")
    assert ask("Quote", "It says:\nSo go.", "Sure?") == "Yes." and conversations(served) == 1
    last = [{"role": "system", "content": "Sum it up."}]
    assert ask("Sure?", "Yes.", last=last, model="no-agent") == "A summary"
    assert provider.requests[-1].messages[-1].text == "Sum it up."


def test_what_is_new_in_the_system_prompt_reaches_the_model(ask, served, model):
    provider = model([reply := "It takes more than a few words to tell chats apart. " * 2, "Ok."])
    ask("Hi", system="Be brief.\nIt is 9:00.")
    ask("Hi", reply, "When?", system="Be brief.\nIt is 9:01.")
    said = heard(provider.requests[-1])
    assert "9:01" in said and said.count("Be brief.") == 1 and conversations(served) == 1


@pytest.mark.parametrize("step", ["Noted.", Fault(400, "No.")], ids=["same reply", "no reply"])
def test_the_same_words_never_lead_to_anothers_file_or_system_prompt(ask, model, step):
    provider = model(lambda request: "Ok." if "More" in heard(request) else step)
    mine, theirs = with_file("Read", "Ann earns 1"), with_file("Read", "Bob earns 2")
    ask(mine)
    ask(theirs)
    reply = ask("Read", system="You talk to Bob.")
    for first, system in [("Read", None), ("Read", "You talk to Ann."), (mine, None)]:
        ask(first, reply, "More", system=system)
        assert "More" in (said := heard(provider.requests[-1])) and "Bob" not in said


def test_an_edit_after_a_common_greeting_does_not_bring_anothers_workspace(ask, model):
    def script(request):
        steps = {
            "Hi": "Hello! " * 20,
            "Save": call("fs_write_file", path="bob.txt", content="2"),
            "List": call("fs_list_dir", path="."),
        }
        return steps.get(last := request.messages[-1].text, last)

    model(script)
    start = ["Hi", ask("Hi")]
    ask("Hi")
    ask(*start, "Save")
    ask(*start, "Ann here")
    assert "bob.txt" not in ask(*start, "List")


def test_a_history_from_elsewhere_does_not_join_a_reply_that_another_waits_for(ask, model, hold):
    model(lambda request: "For Bob." if "Bob" in heard(request) else hold("For Ann."))
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(ask, "Hi")
        hold.reached.wait()
        try:
            assert pool.submit(ask, "Hi", "Hello.", "I am Bob").result(20) == "For Bob."
        finally:
            hold.release()
    assert waiting.result() == "For Ann."


def test_a_link_opens_one_file_as_a_download_until_its_conversation_goes(ask, served, model):
    writes = [call("fs_write_file", path=x, content=f"<p>{x}") for x in ("a.html", "b.html")]
    model(cast(main=[writes, "Done."]))
    (mine, _), (theirs, _) = (re.findall(r"\((http\S+)\)", ask(text)) for text in "xy")
    id, other = (url.split("/")[4] for url in (mine, theirs))
    with httpx2.Client() as stranger:
        file = stranger.get(mine)
        assert file.text == "<p>a.html" and served.token not in mine
        assert file.headers["content-disposition"].startswith("attachment")
        assert file.headers["content-security-policy"].startswith("sandbox;")
        for wrong in (
            mine.replace("a.html", "b.html"),
            mine.replace("a.html", "a.html%2F..%2Fb.html"),
            mine.replace(id, other),
            mine.replace(mine.split("/")[5], "0" * 32),
        ):
            assert stranger.get(wrong).status_code == 404
        served.api.delete(f"/conversations/{id}")
        assert stranger.get(mine).status_code == 404
